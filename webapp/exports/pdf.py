"""A report as PDF/A. Its words reach typst as data, so none is ever read as markup."""

import json
import re
from collections.abc import Sequence
from importlib.resources import files

import typst
from django.conf import settings
from fontTools import unicodedata

from verification.errors import InputError
from verification.text.showing import code_point
from webapp.exports.blocks import Block

# typst would drop a glyph that no font has. Under this standard it says so instead.
_STANDARD: typst.PDFStandard = "a-2b"
_MISSING = re.compile(r'the text `"(.+?)"` could not be displayed')
# The first is built into typst, with Latin, Greek and Cyrillic. The others are used if they are there.
_BUILT_IN = "Libertinus Serif"
_SYMBOLS = ["Noto Serif", "Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans Math", "Noto Color Emoji"]
_CJK = ["Noto Serif CJK SC", "Noto Sans CJK SC", "Noto Serif SC", "Noto Sans SC"]
# Any font of the system might have the letters and not the rules that join them, so only these are trusted.
_FAMILIES = {
    **dict.fromkeys(["Latn", "Grek", "Cyrl"], ("Noto Serif", "Noto Sans")),
    **dict.fromkeys(["Hani", "Hira", "Kana", "Hang", "Bopo"], _CJK),
    "Arab": ("Noto Naskh Arabic", "Noto Sans Arabic"),
}
_NO_SCRIPT = ("Zyyy", "Zinh", "Zzzz")


def render(report: Sequence[Block]) -> bytes:
    fonts = typst.Fonts(settings.SYSTEM_FONTS, font_paths=[settings.HOME / "fonts"])
    installed, text = set(fonts.families()), json.dumps(report, ensure_ascii=False)
    characters = sorted(each for each in set(text) if not each.isascii())
    scripts = sorted({unicodedata.script(each) for each in characters}.difference(_NO_SCRIPT))
    wanted = [family for script in scripts for family in _families(script)]
    families = [_BUILT_IN, *(each for each in dict.fromkeys([*wanted, *_SYMBOLS, *_CJK]) if each in installed)]

    unprintable = _unprintable(characters, families, fonts)
    lacking = {unicodedata.script(each) for each in unprintable}.difference(_NO_SCRIPT)
    if needed := [each for each in sorted(lacking) if installed.isdisjoint(_families(each))]:
        named = ", ".join(f"{_families(each)[0]} for its {unicodedata.script_name(each)} letters" for each in needed)
        raise InputError(
            f"The report needs a font that is missing: {named}. Install it on the machine that runs Penmark, or put "
            "its file in the folder “fonts” of Penmark's home."
        )
    # What is left is a symbol, or a letter too rare for its script's font. Its number says which.
    text = text.translate({ord(each): code_point(each) for each in unprintable})
    try:
        return _compile((files("webapp.exports") / "report.typ").read_bytes(), text, families, fonts)
    except typst.TypstError as error:
        raise InputError(f"The report could not be printed: {error.message}.") from None


def _families(script: str) -> Sequence[str]:
    name = unicodedata.script_name(script)
    return _FAMILIES.get(script) or (f"Noto Serif {name}", f"Noto Sans {name}")


def _compile(source: bytes, data: str, families: list[str], fonts: typst.Fonts) -> bytes:
    inputs = {"data": data, "fonts": json.dumps(families)}
    return typst.compile(source, font_paths=fonts, sys_inputs=inputs, pdf_standards=_STANDARD)


def _unprintable(characters: list[str], families: list[str], fonts: typst.Fonts) -> set[str]:
    """Asked of typst, since its built-in font is no file that could be read."""
    banned = {each for each in characters if unicodedata.category(each) in ("Cn", "Co") or each == "\ufeff"}
    probe = b"""#set document(date: datetime.today())
#set text(font: json(bytes(sys.inputs.fonts)), fallback: false)
#for each in json(bytes(sys.inputs.data)) { box(each); [ ] }"""
    try:
        _compile(probe, json.dumps([each for each in characters if each not in banned]), families, fonts)
    except typst.TypstError as error:
        named = "".join(_MISSING.findall(error.diagnostic))
        banned |= set(re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), named)).intersection(characters)
    return banned
