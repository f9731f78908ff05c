"""From a new case to a report, against `penmark up`: in Chromium, and with the commands of docs/api.md."""

import os
import re
import subprocess
from pathlib import Path

import pypdfium2
from playwright.sync_api import expect

from benchmarks.browser import PASSWORD, sign_up
from benchmarks.site import PENMARK, environment, running
from tests import writers
from tests.workers.conftest import go, press

NAME = "<b>Ann</b> =1+1 \u202e#x"
MAKE_TOKEN = """
from webapp.teams import actions, models
user = models.User.objects.create(name="Owner", email="owner@example.org")
print(actions.make_token(user, actions.create_team(user, "Unit"), "docs", False))
"""


def follow(page, link):
    page.get_by_role("link", name=link, exact=True).first.click()
    page.wait_for_load_state()


def test_from_a_new_case_through_review_to_a_report(visit, tmp_path):
    site, new_page = visit
    page, reviewer = new_page(), new_page()
    sign_up(page, site.first_link, "Examiner")
    go(page, "Team")
    press(page, "Make a link")
    sign_up(reviewer, page.get_by_label("Invitation link").input_value(), "Reviewer")

    rows = "".join(f'{NAME},2026-03-{day:02},"{writers.text("Ann", day, 12)}"\n' for day in range(1, 13))
    (tmp_path / "posts.csv").write_text(f"author,date,text\n{rows}")
    go(page, "Uploads")
    page.locator("[data-files]").set_input_files(tmp_path / "posts.csv")
    page.get_by_label("Supplied by").fill("DC Khan")
    press(page, "Read")
    press(page, "Store")
    follow(page, "Look for a takeover")
    press(page, "Look")
    expect(page.locator("[data-chart=timeline]")).to_contain_text("Likeliest change")

    go(page, "Cases", "New case")
    page.get_by_label("Title").fill("The letter")
    press(page, "Open case")
    follow(page, "Add questioned documents")
    page.get_by_label("Texts").fill(writers.text("Ann", 40))
    press(page, "Add")
    page.get_by_label("New note").fill("Please review.")
    press(page, "Add note")
    expect(page.locator("#notes")).to_contain_text("Examiner")
    go(reviewer, "Cases", "C-1")
    press(page, "More")
    follow(page, "Link documents or accounts")
    page.get_by_label("<b>Ann").check()
    press(page, "Link")
    expect(page.locator("[data-chart=links] g.ytick", has_text="<b>Ann</b> =1+1 ⇚#x")).to_have_count(1)
    follow(page, "C-1")
    follow(page, "Compare")
    page.get_by_label("<b>Ann").check()
    press(page, "Compare")
    expect(page.locator("#answer")).to_contain_text("if <b>Ann</b> =1+1 ⇚#x wrote")

    # The reviewer's page of the case has been open all along.
    reviewer.locator("#matrix td a").click()
    reviewer.get_by_label("Approve").check()
    reviewer.get_by_label("Reason").fill("The exclusions are right.")
    press(reviewer, "Save review")
    expect(reviewer.get_by_text("Approved by Reviewer")).to_be_visible()

    follow(page, "C-1")
    press(page, "More")
    press(page, "Close the case")
    follow(page, "Report")
    press(page, "Make a PDF")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    text = " ".join(each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(download.value.path()))
    assert all(each in text for each in ("Approved by Reviewer", "DC Khan", "Closed", "<b>Ann</b> =1+1 [U+202E]#x"))
    go(page, "Team", "Audit log")
    page.get_by_label("A head from a report").fill(re.search("[0-9a-f]{64}", text)[0])
    press(page, "Check the chain")
    expect(page.get_by_role("status")).to_contain_text("That hash is entry")

    go(page, "Team", "API tokens")
    follow(page, "API reference")
    expect(page.get_by_text("/api/v1/cases/{case_id}/comparisons")).to_be_visible()

    command = [PENMARK, "reset-password", "reviewer@example.org"]
    reviewer.goto(subprocess.check_output(command, env=environment(tmp_path / "home"), text=True).split()[-1])
    for box in reviewer.locator("[type=password]").all():
        box.fill(PASSWORD[::-1])
    press(reviewer, "Change Password")
    expect(reviewer.get_by_text("Your password is now changed")).to_be_visible()


def test_the_commands_in_the_apis_docs(tmp_path, require):
    for program in ("curl", "jq"):
        require(program)
    (tmp_path / "known.zip").write_bytes(
        writers.zipped({f"{n}.txt": each for n, each in enumerate(writers.texts("Ann"))})
    )
    (tmp_path / "others.zip").write_bytes(writers.zipped(writers.folders(writers.crowd(12), 4)))
    (tmp_path / "letter.txt").write_text(writers.text("Ann", 9))
    docs = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    script = "".join(re.findall(r"```sh\n(.*?)```", docs, re.DOTALL))
    with running(home := tmp_path / "home") as site:
        token = subprocess.check_output([PENMARK, "django", "shell", "-v0", "-c", MAKE_TOKEN], env=environment(home))
        settings = os.environ | {"PENMARK": site.address, "TOKEN": token.decode().strip()}
        output = subprocess.check_output(
            ["bash", "-euo", "pipefail", "-c", script], env=settings, cwd=tmp_path, text=True
        )
    assert '"kind": "calibrated"' in output and '"finding": "same"' in output and (home / "log").read_text() == ""
    assert (tmp_path / "report.pdf").read_bytes()[:5] == b"%PDF-" and (tmp_path / "bundle.zip").read_bytes()[
        :2
    ] == b"PK"
