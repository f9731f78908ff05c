"""`penmark up`: the web server and one worker for each queue, each started again if it dies."""

import errno
import os
import signal
import socket
import threading
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from subprocess import Popen

from django.conf import settings
from filelock import FileLock, Timeout

from verification.errors import InputError
from workers import processes, site
from workers.commands.site import ADDRESS_FILE, migrate, open_broker

_HOST = "127.0.0.1"
# A comparison is too small to gain from threads, and they would fight a training run for the cores.
_ONE_THREAD = {name: os.environ.get(name, "1") for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")}


def run(options: Namespace) -> None:
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stopping.set())
    with _listen(options.port) as listener:
        site.set_up()
        try:
            with FileLock(settings.HOME / "up.lock", timeout=0):
                _serve(listener, stopping)
        except Timeout:
            raise InputError(f"Penmark is already running on {settings.HOME}.") from None


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OverflowError:
        raise InputError(f"There is no port {port}. Choose one up to 65535.") from None
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "may not be used"
        raise InputError(f"Port {port} {cause}. Choose another with --port, or with `make run PORT=N`.") from None


def _serve(listener: socket.socket, stopping: threading.Event) -> None:
    from webapp.jobs import actions as jobs
    from webapp.jobs.models import Queue, Worker
    from webapp.jobs.queries import queues_without_worker

    migrate()
    open_broker()
    Worker.objects.all().delete()
    jobs.resume()
    starters: list[Callable[[], Popen[bytes]]] = [
        partial(processes.spawn, "workers.web", listener.fileno(), keep=[listener.fileno()], env=_ONE_THREAD),
        *(
            partial(processes.spawn, "workers.worker", queue, env=_ONE_THREAD if queue == Queue.COMPARE else {})
            for queue in Queue.values
        ),
    ]
    children = [start() for start in starters]
    try:
        while queues_without_worker() and not stopping.wait(0.05):
            if any(child.poll() is not None for child in children):
                raise InputError("A part of Penmark could not start. Its error is above.")
        if not stopping.is_set():
            _announce(f"http://{_HOST}:{listener.getsockname()[1]}")
        while not stopping.wait(1):
            children = [
                each if each.poll() is None else start() for each, start in zip(children, starters, strict=True)
            ]
    finally:
        processes.stop(children)


def _announce(address: str) -> None:
    from django.urls import reverse

    from webapp.teams.actions import invite_first_account

    (settings.HOME / ADDRESS_FILE).write_text(address)
    lines = [f"Penmark is running at {address}/", f"Its data is in {settings.HOME}. Ctrl-C stops it."]
    if token := invite_first_account():
        lines += [
            "",
            "Make the first account with this link, which works once:",
            address + reverse("join", args=[token]),
        ]
    print("\n".join(lines), flush=True)
