"""A piece of an original, for a person to hold beside what was read from it. Markup is shown, and never run."""

import base64
import io
from dataclasses import dataclass
from itertools import islice

from PIL import Image, ImageOps

from verification.errors import InputError
from verification.intake import archives, formats
from verification.intake.records import Unsettled
from verification.intake.source import File, Source

LINES = 120
_LONGEST_LINE = 2000
_PIXELS = 1400
_MOST_PIXELS = 120_000_000
_NOT_TEXT = ("office", "workbooks", "outlook", formats.ZIP)


@dataclass(frozen=True)
class View:
    """Lines from the `first` on, or that page as a JPEG in base64."""

    first: int
    more: bool
    lines: tuple[str, ...] = ()
    picture: str = ""

    @property
    def earlier(self) -> int:
        return max(self.first - (1 if self.picture else LINES), 1)

    @property
    def later(self) -> int:
        return self.first + (1 if self.picture else LINES)


def of(file: File, path: str, first: int) -> View | None:
    """None for a format that only its own program can show."""
    try:
        with archives.located(file, path) as source:
            try:
                module = formats.reader_for(source).partition(":")[0]
            except Unsettled:
                return _image(source)
            if module == "pdf":
                return _page(source, first)
            return None if module in _NOT_TEXT else _lines(source, first, module == "mail")
    except InputError:
        return None


def _lines(source: Source, first: int, mail: bool) -> View:
    # Each message of a mailbox has an encoding of its own.
    with io.TextIOWrapper(
        source.open(), "utf-8" if mail else source.encoding, "replace", "\n" if mail else None
    ) as stream:
        passed, rest = 1, ""
        # By the megabyte, since the line may be millions down.
        while passed < first and (chunk := stream.read(2**20)):
            count = min(chunk.count("\n"), first - passed)
            passed += count
            rest = chunk.split("\n", count)[-1] if passed == first else ""
        ahead = io.StringIO(rest + stream.read(2**20), newline="\n")
    lines = [line.rstrip("\r\n") for line in islice(ahead, LINES + 1)]
    shown = tuple(line[: _LONGEST_LINE * (20 if len(lines) < 5 else 1)].replace("\0", "") for line in lines[:LINES])
    return View(first, len(lines) > LINES, shown)


def _page(source: Source, number: int) -> View:
    from verification.intake import pdf

    with pdf.opened(source) as document:
        number = min(number, len(document))
        page = document[number - 1]
        picture = _encoded(page.render(scale=_PIXELS / max(*page.get_size(), 1)).to_pil())
        return View(number, number < len(document), picture=picture)


def _image(source: Source) -> View | None:
    try:
        with Image.open(io.BytesIO(source.content()), formats=["PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP"]) as image:
            if image.width * image.height > _MOST_PIXELS:
                return None
            image.thumbnail((_PIXELS, _PIXELS))
            return View(1, False, picture=_encoded(ImageOps.exif_transpose(image)))
    except OSError, ValueError, SyntaxError, Image.DecompressionBombError:
        return None


def _encoded(image: Image.Image) -> str:
    # On white, since dark writing on a clear ground would otherwise be black on black.
    sheet, buffer = Image.new("RGBA", image.size, "white"), io.BytesIO()
    Image.alpha_composite(sheet, image.convert("RGBA")).convert("RGB").save(buffer, "JPEG", quality=88)
    return base64.b64encode(buffer.getvalue()).decode()
