import os

import django


def set_up() -> None:
    # Set outright: another Django project's variable may be in the user's shell.
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    django.setup()
