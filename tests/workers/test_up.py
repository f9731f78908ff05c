"""`penmark up` and `penmark demo`, as real processes."""

import signal
import socket
import sqlite3
import subprocess
import time
import urllib.request
import zipfile
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from benchmarks.site import PENMARK, environment, running


def penmark(home, *arguments):
    return subprocess.run([PENMARK, *arguments], env=environment(home), capture_output=True, text=True, timeout=600)


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_process_is_left_behind(tmp_path, number):
    with running(tmp_path) as site:
        children = psutil.Process(site.process.pid).children(recursive=True)
        site.process.send_signal(number)
        assert len(children) == 4 and site.process.wait(10) == (-9 if number == signal.SIGKILL else 0)
        until(lambda: not any(map(alive, children)), 5 if number == signal.SIGKILL else 0)
    assert (tmp_path / "log").read_text() == ""


def test_a_running_site(tmp_path):
    with running(tmp_path) as site:
        assert urllib.request.urlopen(f"{site.address}/healthz").status == 200
        assert b"Make the first account" in urllib.request.urlopen(site.first_link).read()
        assert site.address.startswith("http://127.0.0.1:")
        assert all((tmp_path / name).stat().st_mode & 0o077 == 0 for name in ("secret-key", "penmark.sqlite3"))

        with closing(HTTPConnection(site.address.removeprefix("http://"))) as connection:
            connection.request("POST", "/sign-in/", headers={"Content-Length": str(2**40)})
            assert b"4 GB at most" in connection.getresponse().read()

        children = psutil.Process(site.process.pid).children
        (web,) = (child for child in children() if "workers.web" in child.cmdline())
        assert not [each.path for each in web.memory_maps() if "/torch/" in each.path]
        web.kill()
        assert urllib.request.urlopen(f"{site.address}/healthz", timeout=30).status == 200

        second = penmark(tmp_path, "up", "--port", "0")
        assert second.returncode == 1 and "already running" in second.stderr


def test_a_busy_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = penmark(tmp_path, "up", "--port", str(taken.getsockname()[1]))
    assert result.returncode == 1 and "already in use" in result.stderr and result.stderr.count("\n") == 1


def test_the_demo_is_computed_once_and_reproduced_elsewhere(tmp_path):
    first, again = penmark(tmp_path, "demo"), penmark(tmp_path, "demo")
    assert "DEMO-1" in first.stdout and again.stdout == first.stdout
    assert "support for the same author" in first.stdout and "support for a different author" in first.stdout
    assert "Screening" not in first.stdout
    with closing(sqlite3.connect(tmp_path / "penmark.sqlite3")) as database:
        assert database.execute("SELECT state, count(*) FROM jobs_job GROUP BY state").fetchall() == [("done", 4)]

    bundle, elsewhere = tmp_path / "F.zip", tmp_path / "elsewhere"
    assert "no case DEMO-2" in penmark(tmp_path, "export", "DEMO-2", "--out", bundle).stderr and not bundle.exists()
    assert penmark(tmp_path, "export", "DEMO-1", "--out", bundle).returncode == 0
    reproduced = penmark(elsewhere, "reproduce", bundle)
    assert reproduced.returncode == 0 and "Answers that agree: 6" in reproduced.stdout and not elsewhere.exists()
    exhibit = "exhibits/E1 Unsigned passage.txt"
    original = zipfile.ZipFile(bundle).read(exhibit)
    bundle.write_bytes(bundle.read_bytes().replace(original, b"#" + original[1:]))
    tampered = penmark(elsewhere, "reproduce", bundle)
    assert (tampered.returncode, tampered.stderr) == (1, f"penmark: {bundle}: {exhibit} has been changed.\n")
