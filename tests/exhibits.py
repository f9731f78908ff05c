"""Evidence files, made as their programs make them, and a way to read them."""

import io
import json
import struct
from types import SimpleNamespace

from tests.writers import zipped
from verification.intake.reading import Reading
from verification.intake.source import Choices, File

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:mc="urn:mc"'
OPEN_DOCUMENT = 'xmlns:office="urn:office" xmlns:text="urn:text" xmlns:table="urn:table"'


def read(files, **choices):
    """The records that have typed text, and the refusals."""
    with Reading() as reading:
        given = [File.of(name, each.encode() if isinstance(each, str) else each) for name, each in files.items()]
        reading.add(given, Choices(**choices))
        entries = [each for each in reading.entries() if each.record.text.strip()]
    return SimpleNamespace(
        entries=entries,
        records=[each.record for each in entries],
        said=[(each.record.author, each.record.text.strip()) for each in entries],
        dates=[each.record.date for each in entries],
        refusals=reading.refusals,
    )


def one(name, content, **choices):
    found = read({name: content}, **choices)
    assert not found.refusals
    return found


def text_of(name, content, **choices):
    ((_, text),) = one(name, content, **choices).said
    return text


def refusal(name, content, **choices):
    found = read({name: content}, **choices)
    assert not found.said
    (refused,) = found.refusals
    return refused


def mail(body, sender="Ines Marlow <Ines.Marlow@example.org>", kind="text/plain; charset=utf-8", headers=""):
    return f"From: {sender}\nDate: Tue, 14 May 2024 09:30:00 +0200\n{headers}Content-Type: {kind}\n\n{body}\n"


def mailbox(mails):
    return "".join(f"From someone Tue May 14 09:30:00 2024\n{each}\n" for each in mails)


def chat(messages):
    """An Android export of (sender, text) pairs, one each hour from 13 May 2024."""
    return "".join(
        f"{13 + hour // 24 % 15}/{5 + hour // 360 % 8:02}/{2024 + hour // 2880}, {hour % 24:02}:15 - {sender}: {text}\n"
        for hour, (sender, text) in enumerate(messages)
    )


def as_json(value, **options):
    return json.dumps(value, indent=1, **options)


def word(body, **parts):
    document = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document} | parts)


def open_document(body):
    content = f"<office:document-content {OPEN_DOCUMENT}><office:body><office:text>{body}</office:text></office:body>"
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content + "</office:document-content>"}
    )


def workbook(**sheets):
    import openpyxl

    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def picture(kind="PNG"):
    from PIL import Image

    Image.new("RGB", (60, 80), "ivory").save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


def pdf(*pages):
    """Each page is a list of lines, or None for one that is only a picture."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for lines in pages:
        drawn = "".join(f"BT /F 10 Tf 50 {780 - 14 * n} Td ({line}) Tj ET\n" for n, line in enumerate(lines or ()))
        drawn = drawn or "595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
        resources = "/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"
    content, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(content):010} 00000 n \n"
        content += f"{number} 0 obj\n{each}\nendobj\n"
    ending = f"trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(content)}\n%%EOF\n"
    return (content + table + ending).encode("cp1252")


def compound(streams):
    """MS-CFB, as small as it gets: one table of each kind, and every stream among the short ones."""
    end, free, short, chain, entries = 0xFFFFFFFE, 0xFFFFFFFF, b"", [], []

    def entry(name, kind, right, child, start, size):
        coded = name.encode("utf-16-le") + b"\0\0"
        return struct.pack("<64sHBB3I36xIQ", coded, len(coded), kind, 1, free, right, child, start, size)

    def links(first, count):
        return [*range(first + 1, first + count), end]

    def sectors(content, filler=b"\0"):
        return content + filler * (-len(content) % 512)

    for number, (name, content) in enumerate(streams.items(), 1):
        entries.append(entry(name, 2, number + 1 if number < len(streams) else free, free, len(chain), len(content)))
        chain += links(len(chain), -(-len(content) // 64))
        short += content + bytes(-len(content) % 64)
    listing = len(entries) // 4 + 1
    directory = sectors(entry("Root Entry", 5, free, 1, 2 + listing, len(short)) + b"".join(entries))
    table = [0xFFFFFFFD, end, *links(2, listing), *links(2 + listing, len(sectors(short)) // 512)]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10I", 62, 3, 65534, 9, 6, 0, 1, 2, 0, 4096, 1, 1, end, 0, 0
    )
    tables = (sectors(struct.pack(f"<{len(each)}I", *each), b"\xff") for each in (table, chain))
    return sectors(header, b"\xff") + b"".join(tables) + directory + sectors(short)


def outlook(properties):
    """MS-OXMSG, from property ids to strings or bytes. It was sent at noon on 14 May 2024."""
    listing, streams = bytes(32) + struct.pack("<HHIQ", 0x40, 0x39, 0, (1715688000 + 11644473600) * 10**7), {}
    for key, value in properties.items():
        kind, content = (0x1F, value.encode("utf-16-le")) if isinstance(value, str) else (0x102, value)
        streams[f"__substg1.0_{key:04X}{kind:04X}"] = content
        listing += struct.pack("<HHIQ", kind, key, 0, len(content))
    return compound(streams | {"__properties_version1.0": listing})
