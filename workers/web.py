"""The ASGI server, on a socket that `up` has already bound.

python -m workers.web DESCRIPTOR
"""

import resource
import socket
import sys
import threading

import uvicorn

from workers import processes, site

_OPEN_FILES = 10_240


def main(descriptor: str) -> None:
    processes.follow_parent()
    site.set_up()
    from verification.text import language
    from webapp.asgi import application

    # A large upload has a temporary file open for each of its thousands of files.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard % 2**63)), hard))
    # Loading takes half a second, which the first upload would otherwise wait for.
    threading.Thread(target=language.identifier, daemon=True).start()
    # No access log: addresses hold invitation tokens and search words.
    config = uvicorn.Config(application, lifespan="off", log_config=None, access_log=False, server_header=False)
    uvicorn.Server(config).run([socket.socket(fileno=int(descriptor))])


if __name__ == "__main__":
    main(*sys.argv[1:])
