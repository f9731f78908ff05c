"""The batch commands' arguments. Nothing heavy is imported until one of them runs."""

from argparse import ArgumentParser, _SubParsersAction
from pathlib import Path
from typing import Any

from verification.genres import GENRES


def add_to(commands: "_SubParsersAction[Any]") -> None:
    compare = _command(commands, "compare", "Answer one question: did the known author write the questioned text?")
    compare.add_argument("--known", type=Path, nargs="+", required=True, metavar="FILE", help="files, folders or zips")
    compare.add_argument("--questioned", type=Path, required=True, metavar="FILE")
    compare.add_argument(
        "--population", type=Path, metavar="FOLDER", help="a folder or zip, one folder for each author"
    )
    for side in ("known", "questioned", "population"):
        compare.add_argument(f"--{side}-genre", type=str.lower, choices=GENRES, help=f"the genre of the {side} text")
    compare.add_argument("--json", action="store_true", help="write the answer for a program")

    verify = _command(commands, "verify", "Answer each problem in a JSON Lines file or a PAN folder.")
    verify.add_argument("--problems", type=Path, required=True, metavar="P", help="lines of id, known, questioned")
    verify.add_argument("--calibration", type=Path, metavar="C", help="problems like these, labelled with `same`")
    verify.add_argument(
        "--format", choices=["jsonl", "pan13", "pan14"], help="of the answers (default: pan14 in a .txt, else jsonl)"
    )

    attribute = _command(commands, "attribute", "Name the likeliest known author of each questioned text.")
    attribute.add_argument("--known", type=Path, required=True, metavar="K", help="lines of author, text")
    attribute.add_argument("--questioned", type=Path, required=True, metavar="Q", help="lines of id, text")

    for batch in (verify, attribute):
        batch.add_argument("--reference", type=Path, metavar="R", help="the population: lines of author, text")
        batch.add_argument("--out", type=Path, required=True, metavar="F", help="where to write the answers")
    for each in (compare, verify, attribute):
        each.add_argument("--model", default="fusion", metavar="KIND", help="see `penmark models` (default: fusion)")
        each.add_argument("--preset", default="default", metavar="NAME")
        each.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change one setting")
        each.add_argument("--seed", type=int, default=0, metavar="N")

    evaluate = _command(commands, "evaluate", "Score the answers of `verify` against their labels.")
    evaluate.add_argument("--answers", type=Path, required=True, metavar="F", help="lines of id, value")
    evaluate.add_argument("--truth", type=Path, required=True, metavar="T", help="lines of id, same, maybe authors")

    _command(commands, "models", "List the kinds of model and their settings.")


def _command(commands: "_SubParsersAction[Any]", name: str, summary: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=f"verification.commands.{name}:run")
    return parser
