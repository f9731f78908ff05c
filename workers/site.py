import os

import django


def set_up() -> None:
    # Set outright: another Django project's variable may be in the user's shell.
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    # Evidence is for its owner alone, even in a home that others may enter.
    os.umask(0o077)
    django.setup()
