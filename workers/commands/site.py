"""What the site's commands share."""

import sqlite3
from argparse import Namespace
from contextlib import closing

from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from filelock import FileLock

from workers import site

# In the home: where the site last ran.
ADDRESS_FILE = "address"


def open_site() -> None:
    """For a command that needs the database, and no server."""
    site.set_up()
    migrate()


def migrate() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        call_command("migrate", verbosity=0, skip_checks=True)
        call_command("createcachetable", verbosity=0)


def open_broker() -> None:
    """Make the broker's tables and queues once, where several processes would race to."""
    from webapp.jobs import broker
    from webapp.jobs.models import Queue

    with closing(sqlite3.connect(settings.BROKER_FILE)) as database:
        database.execute("PRAGMA journal_mode=WAL")
    with broker.app().connection_for_write() as connection:
        for queue in Queue.values:
            connection.default_channel.queue_declare(queue)
            connection.default_channel.queue_purge(queue)


def django_command(options: Namespace) -> None:
    site.set_up()
    execute_from_command_line(["penmark django", *options.arguments])
