import hashlib
import io
import json
import zipfile

import pypdfium2
import pytest
from django.utils.html import escape

from tests import writers
from tests.webapp.conftest import HOSTILE, content, originals
from verification.bundles.reproduction import reproduce
from verification.errors import InputError
from webapp.audit.models import Entry
from webapp.cases import actions as cases
from webapp.cases import comparison_actions
from webapp.corpus import actions as corpus
from webapp.corpus import versions
from webapp.corpus.models import Author
from webapp.exports import actions, blocks, pdf
from webapp.jobs import actions as jobs
from webapp.leads import actions as leads

SCRIPTS = {
    "Noto Naskh Arabic": "یہ ایک خط ہے، هذه رسالة",
    "Noto Serif Devanagari": "यह एक चिट्ठी है",
    "Noto Serif CJK SC": "这是一封信",
}


def printed(file):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(file)).split())


@pytest.fixture
def export(cast, casework, work):
    def make(kind):
        url = f"/cases/{casework.case.pk}/{kind}/"
        cast.teammate.browser.post(url)
        work()
        made = cast.teammate.browser.get(url).context["latest"]
        return cast.teammate.browser.get(f"/exports/{made.pk}/download/")

    return make


def test_the_report_has_everything_and_every_comparison(cast, casework, ask, export):
    passage = " ".join(casework.questioned.current.text.split()[:9])
    versions.exclude(cast.owner, casework.questioned, 1, passage, "Copied from a newspaper", None, None)
    corpus.edit_document(cast.owner, casework.questioned, {"supplied_by": "DC Khan"})
    favourable, against = ask(casework.ann), ask(casework.bo, model=False)
    jobs.cancel(cast.owner, comparison_actions.run_again(cast.teammate, against).job)
    comparison_actions.review(cast.owner, favourable, "approved", "Sound.")
    cases.add_note(cast.owner, casework.case, "A private hunch")
    text, page = printed(content(export("report"))), cast.viewer.browser.get(f"/cases/{casework.case.pk}/report/").text
    expected = [
        *("did Ann write “None 0”?", "1. Ann wrote the questioned text.", "2. Someone else wrote it."),
        *(each.answer_set.get().result["sentence"] for each in (favourable, against)),
        *("3 in all", "No answer: cancelled", casework.questioned.exhibit.sha256, favourable.model.sha256),
        *("Copied from a newspaper", passage, "Supplied by DC Khan", "Essayists, version 1", "ngrams 8000", "Seed"),
        *("ENFSI", "text lengths near this case", "The population fits", "Deliberate disguise", "0.1.0"),
        *("Teammate, ", "Approved by Owner", "Sound.", "Not reviewed"),
    ]
    assert (
        [each for each in expected if each not in text] == [] == [each for each in expected if escape(each) not in page]
    )
    assert Entry.objects.get(action="report.requested").sha256 in text and "hunch" not in text + page


def test_an_export_is_made_again_only_after_a_change(cast, casework, work):
    first = actions.request(cast.owner, casework.case, "report")
    work()
    first.refresh_from_db()
    actions.download(cast.viewer, first).close()
    assert actions.request(cast.owner, casework.case, "report") == first
    cases.set_status(cast.owner, casework.case, "closed")
    assert actions.request(cast.owner, casework.case, "report") != first


@pytest.mark.parametrize("font", SCRIPTS)
def test_a_script_prints_or_its_font_is_named(font, settings, require):
    report = [blocks.heading(1, "Αναφορά, Жалоба"), *map(blocks.paragraph, (SCRIPTS[font], "A \U0001f600 \ue000"))]
    settings.SYSTEM_FONTS = False
    with pytest.raises(InputError, match=f"missing: {font} for"):
        pdf.render(report)
    assert "Αναφορά, Жалоба [U+1F600]" in printed(pdf.render([blocks.heading(1, "Αναφορά, Жалоба \U0001f600")]))
    settings.SYSTEM_FONTS = True
    require(font, is_font=True)
    text = printed(pdf.render(report))
    assert set(SCRIPTS[font]) <= set(text) and "[U+E000]" in text and text.count("[U+") <= 2


def test_hostile_names_and_texts_stay_text(cast, casework, ask, export, work):
    by, case = cast.owner, casework.case
    corpus.edit_author(by, casework.ann, HOSTILE)
    corpus.edit_document(by, casework.questioned, {"source": HOSTILE}, title=HOSTILE)
    cases.edit_case(by, case, HOSTILE, HOSTILE[-40:], None)
    cases.add_note(by, case, HOSTILE)
    (named,) = cases.add_questioned(by, case, originals(f"../{HOSTILE}", [HOSTILE]), "essay")
    linking = leads.link(by, case, [casework.questioned], [casework.ann], comparison_actions.Method())
    comparison = ask(casework.ann, casework.bo)
    comparison_actions.review(by, comparison, "returned", HOSTILE)
    urls = [each.get_absolute_url() for each in (case, comparison, casework.ann, named, linking)]
    urls += [f"{urls[0]}{each}/" for each in ("report", "bundle", "erase")]
    urls += [f"/teams/{cast.team.pk}/{each}/" for each in ("history", "log", "cases", "authors")]
    urls += [f"{urls[-4]}side-by-side/?" + "&".join(f"answer={each.pk}" for each in comparison.answer_set.all())]
    for url in urls:
        page = by.browser.get(url).text
        assert "img src=x" in page and "<img src=x" not in page, url
        assert "\u202e" not in "".join(piece.partition(">")[2] for piece in page.split("<")), url

    report, bundle = export("report"), export("bundle")
    for response in (report, bundle, by.browser.get(f"/exhibits/{named.exhibit_id}/download/")):
        assert not [each for each in ("\n", "%0A", "%E2%80%AE") if each in response["Content-Disposition"]]
    assert '#panic("x") ] $ \\ " X-Evil: 1 [U+202E]gpj.exe wrote the questioned' in printed(content(report))
    file = io.BytesIO(content(bundle))
    assert all(name.isprintable() and name.count("/") <= 1 for name in zipfile.ZipFile(file).namelist())
    assert reproduce(file).faults == []


def test_a_bundle_holds_nothing_of_other_cases(cast, casework, ask, export, drop, store):
    store(drop({"both.zip": writers.zipped(writers.folders(["Cy"], 3) | {"Eve/1.txt": "Eve's own secret."})}))
    other = cases.open_case(cast.owner, cast.team, "Another matter")
    cases.add_questioned(cast.owner, other, originals("Theirs", ["A secret of theirs."]), "essay")
    cases.add_note(cast.owner, casework.case, "A secret hunch")
    ask(casework.ann, Author.objects.get(name="Cy"))
    page = cast.teammate.browser.get(f"/cases/{casework.case.pk}/bundle/").text
    assert (
        all(each in page for each in ("Ann", "Cy", "Writer 5", "both.zip")) and "Eve<" not in page and "Bo<" not in page
    )
    archive = zipfile.ZipFile(io.BytesIO(content(export("bundle"))))
    texts = b"".join(archive.read(name) for name in archive.namelist() if not name.startswith("models/"))
    assert not [
        each for each in (b"secret", b"Another matter", b"Writer 5", writers.text("Bo", 0).encode()) if each in texts
    ]
    assert not [name for name in archive.namelist() if name.endswith(".zip")]
    assert archive.read("populations/M1.jsonl").count(b"\n") == 12
    made = casework.case.export_set.get()
    assert cast.viewer.browser.get(f"/exports/{made.pk}/download/").status_code == 404


def test_a_bundle_is_reproduced_and_any_change_is_named(cast, casework, ask, export):
    leads.link(
        cast.owner, casework.case, [casework.questioned], [casework.ann], comparison_actions.Method(automatic=True)
    )
    ask(casework.ann, casework.bo)
    original = content(export("bundle"))
    archive = zipfile.ZipFile(io.BytesIO(original))
    members = {name: archive.read(name) for name in archive.namelist()}
    outcome = reproduce(io.BytesIO(original))
    assert (outcome.faults, len(outcome.agreed)) == ([], 3)

    def faults(name, changed, rehash=False):
        files = {each: own for each, own in (members | {name: changed}).items() if own is not None}
        if rehash:
            sums = (
                f"{hashlib.sha256(own).hexdigest()}  {each}\n" for each, own in files.items() if each != "SHA256SUMS"
            )
            files["SHA256SUMS"] = "".join(sums)
        with zipfile.ZipFile(file := io.BytesIO(), "w") as changed_archive:
            for each, own in files.items():
                changed_archive.writestr(each, own)
        return " ".join(reproduce(file).faults)

    exhibit, answer = "exhibits/E1 None 0.txt", "answers/1.2 Bo.json"
    for name in (exhibit, answer, "documents/D2.txt", "case.json", "populations/M1.jsonl"):
        assert faults(name, b"#" + members[name][1:]) == f"{name} has been changed."
    at = original.index(members[exhibit])
    assert reproduce(io.BytesIO(original[:at] + b"#" + original[at + 1 :])).faults == [f"{exhibit} has been changed."]
    assert faults(answer, None) == f"{answer} is missing." and "not listed" in faults("extra.txt", b"x")

    # Whoever changes a file may change its hash too.
    assert exhibit in faults(exhibit, b"x", True) and "D2.txt is not what" in faults("documents/D2.txt", b"x", True)
    stated = json.loads(members[answer])
    for change in ({"log10_lr": stated["log10_lr"] + 0.001}, {"sentence": "Guilty."}, {"rank": 1}):
        assert f"{answer} does not agree: {next(iter(change))}" in faults(
            answer, json.dumps(stated | change).encode(), True
        )
    assert "Penmark 0.0.1 gave" in faults("case.json", members["case.json"].replace(b'"0.1.0"', b'"0.0.1"'), True)
    with pytest.raises(InputError, match="newer Penmark"):
        faults("case.json", b'{"format": 2}', True)
    with pytest.raises(InputError, match="not a zip"):
        reproduce(io.BytesIO(original[:-30]))
