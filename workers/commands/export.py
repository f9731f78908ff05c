"""`penmark export`: a case's bundle, without a server."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from verification.commands.progress import ProgressBar
from verification.errors import InputError
from verification.text.showing import one_line
from workers.commands.site import open_site


def run(options: Namespace) -> None:
    open_site()
    from webapp import files
    from webapp.audit import actions as audit
    from webapp.cases.models import Case
    from webapp.exports import bundling

    try:
        found = list(Case.objects.filter(pk=UUID(options.case)))
    except ValueError:
        found = []
    named = Case.objects.order_by("created_at").filter
    found = found or list(named(reference=options.case)) or list(named(reference__iexact=options.case))
    if not found:
        raise InputError(one_line(f"There is no case {options.case}."))
    if len(found) > 1:
        ids = ", ".join(f"{each.pk} ({each.team})" for each in found)
        raise InputError(one_line(f"Several cases are called {options.case}. Give one's id instead: {ids}."))
    if options.out.is_dir() or not options.out.parent.is_dir():
        raise InputError(f"{options.out}: give a file's name, in a folder that exists.")
    # Beside its place, so that a failure leaves neither half a bundle nor a damaged earlier one.
    with TemporaryDirectory(dir=options.out.parent) as folder, ProgressBar() as bar:
        with (made := Path(folder, "bundle.zip")).open("w+b") as file:
            bundling.write(found[0], file, bar)
            file.seek(0)
            sha256 = files.digest(file)
        audit.record(None, "bundle.exported", found[0], sha256=sha256)
        made.replace(options.out)
    print(f"Wrote {options.out}, with SHA-256 {sha256}.")
