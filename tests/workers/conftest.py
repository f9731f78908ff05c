import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium
from benchmarks.site import running

# For a slow machine, where training also yields to the tests that run beside it.
PATIENCE = 240_000
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def visit(require, tmp_path):
    """Opens pages, each in a browser of its own, and fails the test on any error or outside request."""
    require("chromium")
    faults = []
    with running(tmp_path / "home") as site, chromium() as browser:

        def new_page():
            page = browser.new_page()
            page.set_default_timeout(PATIENCE)
            page.on("console", lambda message: message.type == "error" and faults.append(message.text))
            page.on("pageerror", faults.append)
            page.on("dialog", faults.append)
            page.on("request", lambda sent: site.address in sent.url or "data:" in sent.url or faults.append(sent.url))
            return page

        yield site, new_page
    assert faults == [] and (tmp_path / "home" / "log").read_text() == ""


def go(page, section, link=None):
    page.get_by_role("navigation", name="Main").get_by_role("link", name=section).click()
    if link:
        page.get_by_role("main").get_by_role("link", name=link).first.click()
    page.wait_for_load_state()


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()
