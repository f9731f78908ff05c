import csv
import hashlib
import io
import json

import pytest
from django.utils import timezone

from tests.webapp.conftest import HOSTILE, content
from webapp.audit import queries
from webapp.audit.models import Entry, Head
from webapp.corpus import actions as corpus


@pytest.fixture
def log(cast):
    for name in ("Ann", HOSTILE, "Ärger", "Di"):
        corpus.enrol(cast.teammate, cast.team, name)
    corpus.enrol(cast.outsider, cast.other, "Theirs")
    return lambda **query: cast.owner.browser.get(f"/teams/{cast.team.pk}/log/", query)


@pytest.mark.parametrize(
    "change",
    [
        {"subject": "Someone else"},
        {"details": '{"a": 1}'},
        {"action": "author.edited"},
        {"actor": None},
        {"actor_name": "Viewer"},
        {"subject_id": "1"},
        {"at": timezone.now()},
        {"sha256": "0" * 64},
        {"subject": "", "details": "", "salt": ""},
    ],
    ids=lambda change: "+".join(change),
)
def test_an_altered_entry_is_named(cast, log, change):
    assert "All 6 entries are whole" in log(head="").text
    Entry.objects.filter(team=cast.team, number=3).update(**change)
    assert "Entry 3 has been" in log(head="").text and queries.faults(cast.other) == []


@pytest.mark.parametrize("number", [1, 4, 6])
def test_a_removed_entry_is_named(cast, log, number):
    Entry.objects.filter(team=cast.team, number=number).delete()
    assert queries.faults(cast.team) == [f"Entry {number} is missing."]


def test_a_tail_cut_with_its_head_shows_against_a_report(cast, log):
    printed = queries.head(cast.team).sha256
    assert "That hash is entry 6" in log(head=f"Entry 6\n{printed.upper()}").text
    Entry.objects.filter(team=cast.team, number=6).delete()
    Head.objects.filter(chain=cast.team.pk).update(number=5, sha256=queries.entries(cast.team).last().sha256)
    assert queries.faults(cast.team) == [] and "cut short or rewritten" in log(head=printed).text


def test_an_exported_log_can_be_checked_as_the_docs_say(cast, log):
    def sha256(*parts):
        return hashlib.sha256(json.dumps(parts, separators=(",", ":")).encode()).hexdigest()

    previous = ""
    for each in json.loads(content(log(export="json"))):
        assert each["content_sha256"] == sha256(each["salt"], each["subject"], each["details"])
        names = ("number", "at", "actor_id", "actor_name", "action", "subject_id", "content_sha256")
        assert each["sha256"] == (previous := sha256(previous, *(each[name] for name in names)))
    assert previous == queries.head(cast.team).sha256 and each["action"] == "log.exported"


def test_owners_filter_and_export(cast, log):
    def subjects(**query):
        return [each.subject for each in log(**query).context["shown"]]

    assert subjects(search="äRGER") == ["Ärger"] and subjects(search="Theirs") == subjects(until="2020-01-01") == []
    assert len(subjects(person=cast.teammate.pk)) == len(subjects(action="author.enrolled")) == 4
    _, row = csv.reader(io.StringIO(content(log(export="csv", search="evil")).decode("utf-8-sig"), newline=""))
    assert f"'{HOSTILE}" in row
    assert cast.teammate.browser.get(f"/teams/{cast.team.pk}/log/").status_code == 404
