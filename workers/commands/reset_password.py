"""`penmark reset-password`, for a site that sends no mail."""

from argparse import Namespace

from django.conf import settings

from workers.commands.site import ADDRESS_FILE, open_site


def run(options: Namespace) -> None:
    open_site()
    from webapp.teams.signing_in import reset_link

    link = reset_link(options.email, options.forget_authenticator)
    print("Give them this link. It works once, within an hour, while Penmark is running:")
    print((settings.HOME / ADDRESS_FILE).read_text() + link if (settings.HOME / ADDRESS_FILE).exists() else link)
