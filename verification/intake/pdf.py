"""A PDF's text layer, line by line. `reflow` then undoes what the page layout did to it."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium

from verification.errors import InputError
from verification.intake import archives, limits, prose, reflow
from verification.intake.records import scan
from verification.intake.reflow import Line
from verification.intake.source import Found, Source

# Only ligatures and Arabic letters' shapes: NFKC on the whole text would also rewrite ½ and …, which were typed.
_SHAPES = re.compile("[\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc]+")
_RIGHT_TO_LEFT_WORD = re.compile("[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3]{2,}")
_NO_LETTER = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
# pdfium may not be entered by two threads, even for two files.
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def opened(source: Source) -> Iterator[pdfium.PdfDocument]:
    content = source.content()
    if b"%%EOF" not in content.rstrip(b"\0")[-8192:]:
        raise InputError("the PDF is damaged or cut short")
    try:
        with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(content)) as document:
            yield document
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise InputError(archives.LOCKED if locked else "the PDF is damaged or cut short") from None


def read(source: Source) -> Found:
    pages, pictured, size = list[list[Line]](), list[int](), 0
    with opened(source) as document:
        if len(document) > limits.PDF_PAGES:
            raise InputError(f"the PDF has more than {limits.PDF_PAGES:,} pages. Split it")
        for number, page in enumerate(document, 1):
            with closing(page):
                lines = list(_lines(page))
                length = sum(len(line.text) for line in lines)
                # A scan may carry a stamp or a page number as text.
                if (length < 40 and _is_mostly_picture(page)) or (not lines and any(page.get_objects())):
                    pictured.append(number)
                    lines = []
            limits.check(size := size + length, limits.TEXT_BYTES, "the text")
            pages.append(lines)
    if pictured and not any(pages):
        raise scan("the PDF is a scan or an image, with no text layer")
    if 10 * sum(len(_NO_LETTER.findall(line.text)) for page in pages for line in page) > size:
        raise scan("the PDF's fonts do not say which letters they draw, so it has no usable text layer")
    if pictured:
        yield source.gap(
            f"page {', '.join(map(str, pictured))}",
            "a scan or an image. To transcribe it, give it as a file of its own",
        )
    draft = reflow.running_text(pages, keep_lines=source.choices.genre in ("code", "verse"))
    yield prose.record(draft.whole, draft.exclusions, source.choices.genre)


def _is_mostly_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return any(2 * (x1 - x0) * (y1 - y0) > page.get_width() * page.get_height() for x0, y0, x1, y1 in bounds)


def _lines(page: pdfium.PdfPage) -> Iterator[Line]:
    layer, (_, foot, _, head) = page.get_textpage(), page.get_bbox()
    # pdfium counts in halves of emoji, so each of those gets a filler to keep the places right.
    text = re.sub("([\U00010000-\U0010ffff])", "\\1\uffff", layer.get_text_range())

    def character(place: int) -> int:
        return min(max(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, place), 0), layer.count_chars() - 1)

    def in_order(word: re.Match[str]) -> str:
        """pdfium turns the letters of a ligature round with the rest of the line. Their boxes have the true order."""
        lefts = {place: layer.get_charbox(character(place))[0] for place in range(*word.span())}
        return "".join(text[place] for place in sorted(lefts, key=lambda place: (lefts[place], place), reverse=True))

    text = _RIGHT_TO_LEFT_WORD.sub(in_order, text)
    for found in re.finditer(r"[^\r\n]+", text):
        if words := found[0].replace("\uffff", "").rstrip():
            ends = (found.start() + len(words) - len(words.lstrip()), found.start() + len(found[0].rstrip()) - 1)
            first, last = (layer.get_charbox(character(place), loose=True) for place in ends)
            words = _SHAPES.sub(lambda shapes: unicodedata.normalize("NFKC", shapes[0]), words)
            width = max(first[2], last[2]) - min(first[0], last[0])
            yield Line(words, first[3], last[1], last[3] - last[1], width, min(head - first[3], last[1] - foot))
