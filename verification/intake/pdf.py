"""A PDF's text layer, without what the page layout did to it: headers, numbers, line ends and ligatures."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium

from verification.errors import InputError
from verification.intake import archives, limits, phrases, prose, quoting
from verification.intake.lines import Lines
from verification.intake.phrases import either, pattern
from verification.intake.records import Draft, Reason, scan
from verification.intake.source import Found, Source

# pdfium's mark for a hyphen at the end of a line.
_BROKEN = "\ufffe"
_EDGE_LINES = 3
# Only these: NFKC on the whole text would also rewrite ½ and …, which are the writer's.
_SHAPES = re.compile("[\ufb00-\ufb06\ufb50-\ufdef\ufe70-\ufefc]+")
_PAGE_NUMBER = (
    rf"\W*(?:{either(phrases.PAGE)}\W+)?\d{{1,3}}(?:(?:\s?/\s?| {either(phrases.PAGE)} )\d{{1,4}})?[ )\]–—-]*"
)
_UNSPACED = re.compile("[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef]")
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
    pages, pictured, size = list[list[str]](), list[int](), 0
    with opened(source) as document:
        if len(document) > limits.PDF_PAGES:
            raise InputError(f"the PDF has more than {limits.PDF_PAGES:,} pages. Split it")
        for number, page in enumerate(document, 1):
            with closing(page):
                text = page.get_textpage().get_text_range()
                # A scan may carry a stamp or a page number as text.
                stamped = len(text.strip()) < 40 and _is_mostly_picture(page)
                if stamped or (not text.strip() and any(page.get_objects())):
                    pictured.append(number)
                    text = ""
            limits.check(size := size + len(text), limits.TEXT_BYTES, "the text")
            text = _SHAPES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
            pages.append([line.rstrip() for line in text.splitlines() if line.strip()])
    if pictured and not any(pages):
        raise scan("the PDF is a scan or an image, with no text layer")
    _check_letters("".join(line for page in pages for line in page))
    if pictured:
        yield source.gap(f"page {', '.join(map(str, pictured))}", "a scan or an image, with no text layer")
    draft = _running_text(pages, reflow=source.choices.genre not in ("code", "verse"))
    yield prose.record(draft.whole, draft.exclusions, source.choices.genre)


def _is_mostly_picture(page: pdfium.PdfPage) -> bool:
    bounds = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return any(2 * (x1 - x0) * (y1 - y0) > page.get_width() * page.get_height() for x0, y0, x1, y1 in bounds)


def _check_letters(text: str) -> None:
    if 10 * len(re.findall("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]", text)) > len(text):
        raise scan("the PDF's fonts do not say which letters they draw, so it has no usable text layer")


def _furniture(pages: list[list[str]]) -> list[set[int]]:
    """On each page, the lines at its edges that are a page number, or stand on many pages but for their digits."""

    def edges(page: list[str]) -> list[range]:
        return [range(min(_EDGE_LINES, len(page))), range(len(page) - 1, max(len(page) - _EDGE_LINES, 0) - 1, -1)]

    def shape(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    counts = Counter(each for page in pages for each in {shape(page[n]) for edge in edges(page) for n in edge})
    found = []
    for page in pages:
        marked = set()
        for edge in edges(page):
            for number in edge:
                repeats = counts[shape(page[number])] >= max(2, len(pages) / 3)
                if not repeats and not pattern(_PAGE_NUMBER).fullmatch(page[number][:60]):
                    break
                marked.add(number)
        found.append(marked)
    # The same page twice has no header.
    return [
        marked if len(marked) < len(page) or len(page) < 3 else set() for marked, page in zip(found, pages, strict=True)
    ]


def _running_text(pages: list[list[str]], reflow: bool) -> Draft:
    rows = [
        (line, number in marked)
        for page, marked in zip(pages, _furniture(pages), strict=True)
        for number, line in enumerate(page)
    ]
    body = [line for line, furniture in rows if not furniture]
    widths = sorted(len(part) for line in body for part in line.split(_BROKEN))
    width = max(widths[len(widths) * 4 // 5], 30) if widths else 0
    words = set(re.findall(r"\w+(?:-\w+)*", re.sub(rf"\w{{0,40}}{_BROKEN}\w*", "", " ".join(body).lower())))
    lines, following, draft = Lines("\n".join(body)), 0, Draft()
    kept_until = 0
    for line, furniture in rows:
        if furniture:
            draft.add(f"{line} ", Reason.PAGE)
            continue
        if fields := quoting.heading(lines, following):
            kept_until = max(kept_until, int(fields["end"]))
        following += 1
        after = body[following] if following < len(body) else ""
        gap = "\n" if not reflow or following <= kept_until else _gap(line, after, width)
        if gap == "" and line[-1] in f"-{_BROKEN}":
            line = line[:-1] + _hyphen(line[:-1], after, words)
        draft.add(_mend(line, words) + gap)
    return draft


def _gap(line: str, after: str, width: int) -> str:
    """A line ended by itself only if the next word would have fitted on it."""
    if not after or after.startswith((">", "•", "- ", "From:")) or line.startswith(">"):
        return "\n"
    if re.search(rf"\w[-{_BROKEN}]$", line[-2:]):
        return ""
    unspaced = _UNSPACED.match(line[-1]) and _UNSPACED.match(after)
    length = len(line.rpartition(_BROKEN)[2]) + (1 if unspaced else len(after.split()[0]))
    if unspaced:
        return "" if line[-1] not in "。！？：" else "\n"
    ended = line[-1] in '.!?:”"' and not after[0].islower()
    return " " if length > width * (0.95 if ended else 0.7) else "\n"


def _mend(line: str, words: set[str]) -> str:
    first, *rest = line.split(_BROKEN)
    befores = [first, *rest]
    return first + "".join(_hyphen(before, after, words) + after for before, after in zip(befores, rest, strict=False))


def _hyphen(before: str, after: str, words: set[str]) -> str:
    """Whether a hyphen at a line's end was typed. The rest of the document is the only dictionary."""
    left, right = re.split(r"\W", before[-40:])[-1].lower(), re.split(r"\W", after[:40])[0]
    if left + right.lower() in words:
        return ""
    typed = f"{left}-{right}".lower() in words or pattern(either(phrases.HYPHENATED)).fullmatch(left)
    both_words = min(len(left), len(right)) > 3 and {left, right} <= words
    return "-" if typed or both_words or not (left.isalpha() and right[:1].islower()) else ""
