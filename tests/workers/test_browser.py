"""The whole job, in Chromium, against `penmark up`."""

import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.browser import PASSWORD, sign_up
from tests import exhibits, writers
from tests.workers.conftest import PATIENCE, go, press
from webapp.jobs.actions import SILENCE

MARKUP = "<img src=x onerror=alert(1)> <b>Bo"
POINTS = "document.querySelector('#loss').data?.[1].y.length ?? 0"


def points(page, at_least):
    # Polled from here, since the page's policy forbids the eval that wait_for_function uses.
    for _ in range(PATIENCE // 50):
        if (count := page.evaluate(POINTS)) >= at_least:
            return count
        page.wait_for_timeout(50)
    pytest.fail(f"the curve has {count} points, and not {at_least}")


def training_processes(site):
    return [
        each for each in psutil.Process(site.process.pid).children(True) if "workers.job" in " ".join(each.cmdline())
    ]


def open_form(page, menu, kind):
    go(page, "Lab")
    press(page, menu)
    page.get_by_role("link", name=kind).click()
    page.wait_for_load_state()
    press(page, "All or none")


def start_run(page, epochs):
    open_form(page, "New run", "Word CNN A conv")
    page.get_by_text("Settings", exact=True).click()
    page.get_by_label("Epochs", exact=True).fill(str(epochs))
    page.get_by_label("Patience").fill(str(epochs))
    press(page, "Start training")
    page.wait_for_url("**/runs/*/")


def test_from_an_empty_site_to_history(visit, tmp_path):
    site, new_page = visit
    page, teammate = new_page(), new_page()

    # Teams.
    sign_up(page, site.first_link, "Owner")
    go(page, "Team")
    page.get_by_label("Role", exact=True).select_option("Viewer")
    press(page, "Make a link")
    sign_up(teammate, page.get_by_label("Invitation link").input_value(), "Viewer")
    teammate.get_by_title("Your account").click()
    press(teammate, "Sign out")
    teammate.get_by_label("E-mail").fill("viewer@example.org")
    teammate.get_by_label("Password").fill(PASSWORD)
    press(teammate, "Sign in")

    # Authors: a folder with one bad file, then a paste.
    for name, text in (writers.folders(["Ann", MARKUP], 8) | {"Ann/empty.txt": ""}).items():
        (tmp_path / "writers" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "writers" / name).write_text(text)
    go(page, "Authors", "Upload authors")
    page.get_by_label("Folder").set_input_files(tmp_path / "writers")
    expect(page.get_by_text("17 files")).to_be_visible()
    page.get_by_label("Genre").select_option("Essay")
    press(page, "Read")
    expect(page.get_by_text("writers/Ann/empty.txt: the file is empty")).to_be_visible()
    press(page, "Store")
    expect(page.get_by_text("Added 16 documents")).to_be_visible()
    go(page, "Authors", "Enrol an author")
    page.get_by_label("Name").fill("Cy")
    press(page, "Enrol")
    page.get_by_label("Texts").fill("\n\n".join(writers.texts("Cy", 8)))
    page.get_by_label("Genre").select_option("Essay")
    press(page, "Add")
    expect(page.get_by_text("Added 1 document.")).to_be_visible()

    # A population. A refused form keeps its chosen files.
    (tmp_path / "crowd.zip").write_bytes(writers.zipped(writers.folders(writers.crowd(24))))
    go(page, "Populations", "New population")
    page.locator("[data-files]").set_input_files(tmp_path / "crowd.zip")
    page.get_by_label("Genre").select_option("Essay")
    press(page, "Build population")
    expect(page.get_by_role("alert")).to_contain_text("Name: This field is required")
    page.get_by_label("Name").fill("Essayists")
    press(page, "Build population")
    press(page, "Store")
    expect(page.locator("[data-chart=map]")).to_contain_text("Writer 7")
    expect(page.locator("[data-chart] .main-svg .xtitle")).to_have_count(4)

    # A long run, watched by two people.
    start_run(page, 1000)
    seen = points(page, points(page, 1) + 2)
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    early = page.evaluate("document.querySelector('#loss').data[1].y")
    epoch = page.evaluate("document.querySelector('#confusion').layout.meta.epoch")
    page.reload()
    points(page, seen + 3)
    assert page.evaluate("document.querySelector('#loss').data[1].y")[: len(early)] == early
    assert page.evaluate("document.querySelector('#confusion').layout.meta.epoch") > epoch
    expect(page.locator("#confusion g.ytick").first).to_contain_text(MARKUP[:20])
    with page.expect_download() as download:
        page.locator("[data-download='confusion.csv']").click()
    assert MARKUP in Path(download.value.path()).read_text()
    go(teammate, "Lab", "Word CNN 1")
    points(teammate, seen)

    # Meanwhile a quick comparison, with the questioned text dropped as a file.
    go(page, "Home")
    page.get_by_label("Known text", exact=True).fill("\n\n".join(writers.texts("Di")))
    for side in ("known", "questioned"):
        page.get_by_label(f"Genre of the {side} text").select_option("Essay")
    press(page, "Compare")
    expect(page.get_by_role("alert")).to_contain_text("Questioned text: This is empty")
    dropped = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'note.txt')); return t; }",
        writers.text("Di", 9),
    )
    page.dispatch_event("[data-drop=questioned]", "drop", {"dataTransfer": dropped})
    press(page, "Compare")
    expect(page.locator("#answer")).to_contain_text("Calibrated likelihood ratio")
    expect(page.locator("#answer")).to_contain_text("support for the same author")
    expect(page.get_by_text("This case", exact=True)).to_have_count(2)
    mark = page.locator(".marked mark").last
    mark.click()
    expect(page.locator("details[open] .concordance mark").first).to_have_text(mark.inner_text(), ignore_case=True)
    expect(page.locator(".marked mark.faint").first).to_be_attached()

    # Cancel kills the process, and the teammate's page hears of it.
    (training,) = training_processes(site)
    go(page, "Lab", "Word CNN 1")
    press(page, "Cancel")
    expect(teammate.get_by_text("Cancelled by Owner")).to_be_visible()
    training.wait(10)

    # A run whose process is killed goes on, and ends with each point once.
    start_run(page, 20)
    points(page, 1)
    training_processes(site)[0].kill()
    expect(page.get_by_text("The model is saved")).to_be_visible()
    assert page.evaluate("document.querySelector('#loss').data[1].x") == list(range(1, 21))
    assert not list((tmp_path / "home").rglob("checkpoints/*/*"))

    # A case with several candidates, by the default model and by the trained one.
    go(page, "Cases", "New case")
    page.get_by_label("Title").fill("The letter")
    press(page, "Open case")
    page.get_by_role("link", name="Add questioned documents").click()
    page.get_by_label("Texts").fill(writers.text("Ann", 99))
    page.get_by_label("Genre").select_option("Essay")
    press(page, "Add")
    page.get_by_role("link", name="Compare", exact=True).click()
    press(page, "All or none")
    press(page, "Compare")
    expect(page.locator("#lead tbody tr").first).to_contain_text("Ann")
    expect(page.locator("#lead")).to_contain_text("None of these")
    page.get_by_role("link", name="New comparison in this case").click()
    page.get_by_label("Population or model").select_option(label="Word CNN 2 (word-cnn)")
    press(page, "Compare")
    expect(page.locator("#answer")).to_contain_text("No authors were held out")
    page.locator("#lead").get_by_role("link", name="Ann", exact=True).click()
    expect(page.locator("#answer")).to_contain_text("for Ann")
    sentence = page.locator(".sentence").inner_text()

    # History.
    go(teammate, "History")
    expect(teammate.locator("tbody tr")).to_have_count(9)
    teammate.get_by_label("Model").select_option("Any word-cnn")
    teammate.get_by_label("Author", exact=True).select_option("Ann")
    press(teammate, "Filter")
    expect(teammate.locator("tbody tr")).to_have_count(1)
    teammate.get_by_role("link", name="Pasted text").click()
    expect(teammate.locator(".sentence")).to_have_text(sentence)


def test_from_one_whatsapp_export_to_an_answer(visit, tmp_path):
    site, new_page = visit
    page = new_page()
    sign_up(page, site.first_link, "Owner")
    hands = {name: name for name in (*writers.crowd(20), "Ann")} | {"Ann (work)": "Ann", "+44 7700 900123": "Ann"}
    messages = [("+44 7700 900123", "😀 they say <b>pay by Friday</b> ok <This message was edited>")] + [
        (sender, writers.text(hand, f"{sender} {number}", sentences=2))
        for number in range(36)
        for sender, hand in hands.items()
    ]
    # Every day is under 13, so that the order must be asked.
    export = "".join(f"03/04/2024, 10:00 - {sender}: {text}\n" for sender, text in messages)
    (tmp_path / "chat.zip").write_bytes(writers.zipped({"WhatsApp Chat.txt": export}))
    (tmp_path / "note.png").write_bytes(exhibits.picture())

    go(page, "Uploads")
    page.locator("[data-files]").set_input_files([tmp_path / "chat.zip", tmp_path / "note.png"])
    press(page, "Read")
    page.get_by_role("link", name="Choose the order").click()
    expect(page.locator("#original")).to_contain_text("03/04/2024, 10:00 - Writer 0")
    page.get_by_label("Day first: 3 April 2024").check()
    press(page, "Read it")
    expect(page.get_by_role("row", name="Ann (work)")).to_contain_text("3 Apr 2024")
    expect(page.get_by_role("link", name="Type a transcription")).to_be_visible()

    page.get_by_label("Use of +44 7700 900123").select_option("Questioned")
    for alias in ("Ann", "Ann (work)"):
        page.get_by_label(f"Use of {alias}", exact=True).select_option("Known author")
    page.get_by_label("Name for Ann (work)").fill("Ann")
    expect(page.get_by_label("Name of the population")).to_be_hidden()
    page.get_by_label("Use of Everyone else").select_option("Population")
    page.get_by_label("Name of the population").fill("The group")
    press(page, "Store")
    expect(page.locator("#answer")).to_contain_text("Calibrated likelihood ratio")
    expect(page.locator("#answer")).to_contain_text("support for the same author")

    # The storing job lived to clear its files and to send the population's job, which no reconciler had to find.
    assert not list((tmp_path / "home/files/uploads").iterdir())
    with closing(sqlite3.connect(tmp_path / "home/penmark.sqlite3")) as database:
        times = database.execute("SELECT created_at, started_at FROM jobs_job WHERE task = 'prepare'").fetchone()
    assert datetime.fromisoformat(times[1]) - datetime.fromisoformat(times[0]) < SILENCE

    go(page, "Cases", "C-1")
    page.locator("#matrix th[scope=row] a").click()
    expect(page.locator("#original")).to_contain_text("they say <b>pay")
    expect(page.locator("#extracted del")).to_have_text("<This message was edited>")
    page.locator("#extracted [data-at]").first.evaluate(
        "e => getSelection().setBaseAndExtent(e.firstChild, 12, e.firstChild, 32)"
    )
    expect(page.get_by_label("Passage")).to_have_value("<b>pay by Friday</b>")
    page.get_by_label("Reason").fill("Repeats the landlord")
    press(page, "Exclude")
    expect(page.locator("#extracted del").first).to_have_text("<b>pay by Friday</b>")
    page.get_by_role("button", name="Restore").first.click()
    expect(page.locator("#versions tbody tr").first).to_contain_text("Restored: Repeats the landlord")


@pytest.fixture
def two_gpus(monkeypatch):
    """As the worker counts them. Where torch finds neither, the runs use the CPU."""
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,1")


def test_a_search_to_its_end(two_gpus, visit, tmp_path):
    site, new_page = visit
    page = new_page()
    sign_up(page, site.first_link, "Owner")
    (tmp_path / "writers.zip").write_bytes(writers.zipped(writers.folders(["Ann", MARKUP, "Cy"], 12)))
    go(page, "Authors", "Upload authors")
    page.locator("[data-files]").set_input_files(tmp_path / "writers.zip")
    press(page, "Read")
    press(page, "Store")
    expect(page.get_by_role("link", name="Cy")).to_be_visible()

    open_form(page, "New search", "Chaos game CNN with GANs")
    page.get_by_label("Preset").select_option("paper")
    page.get_by_label("Ready-made space").select_option("dropout")
    expect(page.get_by_label("Kernel size")).to_have_value("7")
    expect(page.locator("#estimate")).to_contain_text("25 runs: about")
    page.get_by_label("Ready-made space").select_option("None")
    page.get_by_label("Preset").select_option("default")
    for label, value in {
        "Epochs": "4",
        "GAN epochs": "3",
        "GAN images": "2",
        "Learning rate": "0.000001, 0.001",
    }.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Start searching")
    expect(page.get_by_role("status")).to_contain_text("2 of 2 runs to go")
    expect(page.locator("#search-runs .tag.running")).to_have_count(2)
    assert sorted(each.environ()["CUDA_VISIBLE_DEVICES"] for each in training_processes(site)) == ["0", "1"]
    for number in (1, 2):
        page.get_by_label(f"run {number}").check()
    expect(page.get_by_role("status")).to_contain_text("The search has ended. The best is run 2")
    expect(page.locator("[data-chart=effects]")).to_contain_text("Learning rate")

    # The ticks outlast the table's updates.
    press(page, "Overlay the ticked runs")
    expect(page.locator("[data-chart=accuracies] .legendtext")).to_have_count(2)
    page.go_back()
    press(page, "Keep the best as a model")
    expect(page.get_by_text("The model is saved")).to_be_visible()
    expect(page.locator("#by-author")).to_contain_text(MARKUP)
    expect(page.locator("[data-chart=images] image")).to_have_count(6)
    assert page.evaluate("document.querySelector('#gan-losses').data[0].x") == list(range(1, 10))

    matrix = page.locator("figure:has(#test-confusion)")
    matrix.get_by_label("Show").select_option("shares")
    expect(matrix).to_contain_text("%")
    matrix.locator(".nsewdrag").click()
    expect(matrix.get_by_role("heading", level=3)).to_contain_text("by Ann, given to Ann")
    matrix.get_by_role("link").first.click()
    page.wait_for_url("**/documents/*/")

    go(page, "Lab", "Leaderboard")
    expect(page.locator("tbody tr")).to_have_count(2)
    expect(page.locator("tr[aria-current]")).to_contain_text("fusion")


def test_the_demo_button_and_switching_teams(visit):
    site, new_page = visit
    page = new_page()
    sign_up(page, site.first_link, "Owner")
    press(page, "Load the demo")
    # Its answers take long, and test_up.py checks them.
    expect(page.locator("#matrix thead a")).to_have_count(4)
    page.get_by_title("Switch team").click()
    page.get_by_role("link", name="My team").click()
    go(page, "Cases")
    expect(page.get_by_text("No cases yet")).to_be_visible()
