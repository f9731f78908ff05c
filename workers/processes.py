"""Child processes that never outlive their parent, even one that was killed outright."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

import psutil

# Set once this process is on its way out, so that it does not take the death of its children for a crash.
ending = threading.Event()


def spawn(
    module: str, *arguments: object, keep: Sequence[int] = (), env: Mapping[str, str] = {}
) -> subprocess.Popen[bytes]:
    """In a session of its own, so that Ctrl-C reaches only the parent, which stops things in order."""
    # -P: a file in the folder that the user happens to be in must not stand in for a module.
    command = [sys.executable, "-P", "-m", module, *map(str, arguments)]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, pass_fds=keep, start_new_session=True, env={**os.environ, **env}
    )


def stop(children: Sequence[subprocess.Popen[bytes]]) -> None:
    for child in children:
        assert child.stdin
        child.stdin.close()
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(3)
        child.kill()
        child.wait()


def follow_parent() -> None:
    """End this process and its own children when the parent closes standard input, or dies."""

    def wait() -> None:
        os.read(0, 1)
        ending.set()
        children = psutil.Process().children(recursive=True)
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        psutil.wait_procs(children, timeout=2)
        # Nothing is lost by leaving at once: every change is a transaction, and a job that was cut short runs again.
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
