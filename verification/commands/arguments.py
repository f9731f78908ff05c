"""The batch commands' arguments. Nothing heavy is imported until one of them runs."""

from argparse import ArgumentParser, _SubParsersAction
from pathlib import Path
from typing import Any

from verification.evaluation.choices import CROSS_VALIDATIONS, STRATEGIES
from verification.genres import GENRES


def add_to(commands: _SubParsersAction[Any]) -> None:
    compare = _command(commands, "compare", "Answer one question: did the known author write the questioned text?")
    compare.add_argument("--known", type=Path, nargs="+", required=True, metavar="FILE", help="files, folders or zips")
    compare.add_argument("--questioned", type=Path, required=True, metavar="FILE")
    compare.add_argument(
        "--population", type=Path, metavar="FOLDER", help="one folder for each author, or a chat or mailbox"
    )
    for side in ("known", "questioned", "population"):
        compare.add_argument(f"--{side}-genre", type=str.lower, choices=GENRES, help=f"the genre of the {side} text")
    for side in ("known", "questioned"):
        compare.add_argument(
            f"--{side}-sender",
            action="append",
            default=[],
            metavar="NAME",
            help="in a chat or mailbox; repeat for aliases",
        )
    compare.add_argument("--json", action="store_true", help="write the answer for a program")

    extract = _command(commands, "extract", "Write what each person typed in these files, as JSON Lines.")
    extract.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files, folders or zips")
    extract.add_argument("--genre", type=str.lower, choices=GENRES, help="with `code`, nothing is excluded")
    extract.add_argument("--dates", choices=["day-first", "month-first", "none"], help="where 3/4 could be either")
    extract.add_argument("--exclusions", action="store_true", help="also write what was excluded, and why")
    for each in (compare, extract):
        for role in ("text", "author", "date"):
            each.add_argument(f"--{role}-column", metavar="HEADER", help="where a table's headers do not settle it")
        each.add_argument("--no-header", action="store_true", help="a table's first row is a message too")

    verify = _command(commands, "verify", "Answer each problem in a JSON Lines file or a PAN folder.")
    verify.add_argument("--problems", type=Path, required=True, metavar="P", help="lines of id, known, questioned")
    verify.add_argument("--calibration", type=Path, metavar="C", help="problems like these, labelled with `same`")
    verify.add_argument(
        "--format", choices=["jsonl", "pan13", "pan14"], help="of the answers (default: pan14 in a .txt, else jsonl)"
    )

    verify.add_argument(
        "--closed-set", action="store_true", help="the papers' experiment, not evidence: the writers are those of R"
    )

    attribute = _command(commands, "attribute", "Name the likeliest known author of each questioned text.")
    attribute.add_argument("--known", type=Path, metavar="K", help="lines of author, text; not with a saved model")
    attribute.add_argument("--questioned", type=Path, required=True, metavar="Q", help="lines of id, text")

    for batch in (verify, attribute):
        batch.add_argument("--reference", type=Path, metavar="R", help="the population: lines of author, text")
        batch.add_argument("--out", type=Path, required=True, metavar="F", help="where to write the answers")
    for each in (compare, verify, attribute):
        each.add_argument(
            "--model", default="fusion", metavar="KIND", help="see `penmark models` (default: fusion); or a saved model"
        )

    train = _command(commands, "train", "Train one of the papers' models, test it, and save it.")
    train.add_argument("--cross-validate", choices=CROSS_VALIDATIONS, help="also train and test on five other splits")
    search = _command(commands, "search", "Try many settings on validation texts, and save the best model.")
    search.add_argument("--strategy", choices=STRATEGIES, default="grid")
    search.add_argument("--space", metavar="NAME", help="a ready-made one: see `penmark models`")
    search.add_argument("--vary", action="append", default=[], metavar="KEY=VALUES", help="as A,B,C or as LOW:HIGH")
    search.add_argument(
        "--runs", type=int, default=20, metavar="N", help="of a random or adaptive search (default: 20)"
    )
    for each in (train, search):
        each.add_argument("--known", type=Path, required=True, metavar="K", help="lines of author, text; or a folder")
        each.add_argument("--out", type=Path, required=each is train, metavar="F", help="the model: NAME.safetensors")
        each.add_argument("--model", required=True, metavar="KIND", help="see `penmark models`")
        each.add_argument("--genre", type=str.lower, choices=GENRES, help="of the texts")
        each.add_argument("--hold-out-authors", action="store_true", help="without it, the model only screens")
    for each in (compare, verify, attribute, train, search):
        each.add_argument("--vectors", type=Path, metavar="FILE", help="word vectors, in word2vec's or GloVe's format")
        each.add_argument("--preset", default="default", metavar="NAME")
        each.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="change one setting")
        each.add_argument("--seed", type=int, default=0, metavar="N")

    evaluate = _command(commands, "evaluate", "Score the answers of `verify` against their labels.")
    evaluate.add_argument("--answers", type=Path, required=True, metavar="F", help="lines of id, value")
    evaluate.add_argument("--truth", type=Path, required=True, metavar="T", help="lines of id, same, maybe authors")

    reproduce = _command(commands, "reproduce", "Check a case's bundle, and compute all its answers again.")
    reproduce.add_argument("bundle", type=Path, metavar="F.zip", help="from `penmark export`, or a case's page")

    _command(commands, "models", "List the kinds of model and their settings.")


def _command(commands: _SubParsersAction[Any], name: str, summary: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=f"verification.commands.{name}:run")
    return parser
