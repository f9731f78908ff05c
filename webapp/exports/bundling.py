"""A case, written as a bundle. Notes stay behind, and so does all that belongs to other cases."""

import json
from pathlib import PurePosixPath
from typing import IO
from zipfile import ZipFile

from verification import storage
from verification.bundles import manifest
from verification.bundles.archive import Writer
from verification.monitor import SILENT, Monitor
from verification.text.showing import file_name
from webapp import files
from webapp.cases import facts
from webapp.cases.models import Case, Comparison
from webapp.corpus.models import Version
from webapp.corpus.queries import as_documents
from webapp.exports.contents import Contents
from webapp.lab.models import Model
from webapp.leads.models import Linking

_README = """This is a Penmark case bundle. To check its hashes and compute every answer again, run:

    penmark reproduce THIS.zip

case.json says what each file is, and which version of Penmark gave each answer.
`sha256sum -c SHA256SUMS` checks the hashes alone.
"""


def write(case: Case, target: IO[bytes], monitor: Monitor = SILENT) -> None:
    contents = Contents(case)
    with ZipFile(target, "w") as archive:
        bundle, exhibits = Writer(archive), {}
        bundle.add("README.txt", _README)
        for number, (label, exhibit) in enumerate(contents.originals.items()):
            monitor.progress("Copying the exhibits", number, len(contents.originals))
            withheld = contents.withheld.get(exhibit.pk, "")
            path = f"exhibits/{label} {file_name(PurePosixPath(exhibit.name).name)}"
            file = None if withheld else bundle.add(path, files.checked(case.team_id, exhibit.sha256))
            exhibits[label] = manifest.Exhibit(name=exhibit.name, sha256=exhibit.sha256, file=file, withheld=withheld)
        bundle.finish(
            manifest.Manifest(
                reference=case.reference,
                title=case.title,
                log_head=str(contents.head),
                exhibits=exhibits,
                documents={label: _document(bundle, contents, label, each) for label, each in contents.versions()},
                models={label: _model(bundle, label, model) for model, label in contents.models.items()},
                comparisons=[_comparison(bundle, contents, *each) for each in enumerate(contents.comparisons, 1)],
                linkings=[_linking(bundle, contents, *each) for each in enumerate(contents.linkings, 1)],
            )
        )


def _document(bundle: Writer, contents: Contents, label: str, version: Version) -> manifest.Document:
    document = version.document
    read = {
        "text": document.extraction.text,
        "exclusions": version.exclusions,
        "messages": document.extraction.messages,
    }
    return manifest.Document(
        title=document.title,
        version=version.number,
        exhibit=contents.exhibits[document.exhibit_id],
        provenance={name: str(value) for name, value in document.provenance.items()},
        text=bundle.add(f"documents/{label}.txt", version.text),
        extraction=bundle.add_json(f"documents/{label}.json", read),
    )


def _model(bundle: Writer, label: str, model: Model) -> manifest.Model:
    file = population = None
    if model.sha256:
        file = bundle.add(f"models/{label}{storage.SUFFIX}", files.checked(model.team_id, model.sha256))
    if model.sha256 and model.population:
        # Its authors go by their ids: some may be suspects elsewhere.
        lines = (
            json.dumps({"id": each.work, "author": each.author, "text": each.text}, ensure_ascii=False) + "\n"
            for each in as_documents(model.population.members.order_by("pk"))
        )
        population = bundle.add(f"populations/{label}.jsonl", "".join(lines))
    recipe = {"kind": model.kind, "settings": model.settings, "seed": model.seed}
    return manifest.Model(name=model.name, sha256=model.sha256, file=file, population=population, **recipe)


def _comparison(bundle: Writer, contents: Contents, number: int, comparison: Comparison) -> manifest.Comparison:
    candidates = []
    for place, answer in enumerate(comparison.answer_set.all(), 1):
        known = [contents.documents[each.pk] for each in answer.known.all()]
        candidate = manifest.Writing(name=answer.name, documents=known, genres=answer.genres, aliases=answer.aliases)
        if answer.result:
            said = manifest.stated(answer.result, answer.explanation, answer.rank, answer.probability)
            candidate.answer = bundle.add_json(f"answers/{number}.{place} {file_name(answer.name)}.json", said)
        candidates.append(candidate)
    asked = facts.asked(comparison)
    return manifest.Comparison(
        id=str(comparison.pk),
        state=comparison.job.state,
        engine=comparison.engine,
        questioned=contents.documents[comparison.questioned_id],
        genre=comparison.genre,
        model=contents.label(comparison.model),
        candidates=candidates,
        examiner=asked["Examiner"],
        review=asked["Review"],
    )


def _linking(bundle: Writer, contents: Contents, number: int, linking: Linking) -> manifest.Linking:
    return manifest.Linking(
        id=str(linking.pk),
        engine=linking.engine,
        model=contents.label(linking.model),
        items=[
            manifest.Writing(documents=[contents.documents[each] for each in item["versions"]], **item)
            for item in linking.items
        ],
        answer=bundle.add_json(f"answers/linking {number}.json", linking.result) if linking.result else None,
    )
