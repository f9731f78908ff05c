import csv
import io
import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exhibits import as_json, one, refusal, workbook
from verification.intake import dates

SAID = [("Inés", 'Fine; fine, "fine"\nreally'), ("Joss", "NA")]
DATES = ["2024-05-14T09:30:00", "2024-05-02T21:00:00"]
ROWS = [[date, *said] for date, said in zip(DATES, SAID, strict=True)]
HEADER = ["Date", "Sender", "Message"]


def table(rows, separator=",", **options):
    csv.writer(buffer := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return buffer.getvalue()


SAVED = {
    "clean.csv": table([HEADER, *ROWS]),
    "semicolons.csv": ("sep=;\r\n" + table([HEADER, *ROWS], ";")).encode("cp1252"),
    "excel.txt": table([HEADER, *ROWS], "\t").encode("utf-16"),
    "titled.csv": table(
        [["Messages"], ["Taken by: Rolf", "page 1"], [], [" DATE ", "FROM", "BODY"], ROWS[0], ["", "", ""], ROWS[1]],
        "|",
    ),
    "joined.csv": table([HEADER, ROWS[0], HEADER, ROWS[1]], lineterminator="\r"),
    "spanish.csv": table(
        [
            ["Fecha", "Hora", "Remitente", "Mensaje"],
            ["14/05/2024", "9:30", *SAID[0]],
            ["2/5/24", "9:00 p. m.", *SAID[1]],
        ]
    ),
    "ids.csv": table([["Message ID", "Sent (UTC)", "user_name", "message_text"], *([1, *row] for row in ROWS)]),
    "book.xlsx": workbook(
        Cover=[["Exhibit 4"]],
        Rows=[["Handset"], [], [None, *HEADER], *([None, datetime.fromisoformat(date), *rest] for date, *rest in ROWS)],
    ),
    "lines.jsonl": "\n" + "\r\n\r\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "lines.json": "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS),
    "list.jsonl": as_json([dict(zip(HEADER, row, strict=True)) for row in ROWS]),
    "nested.json": as_json({"data": {"rows": [{"time": a, "author": {"name": b}, "content": c} for a, b, c in ROWS]}}),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_table_as_people_save_it(name):
    found = one(name, SAVED[name])
    assert (found.said, found.dates) == (SAID, DATES)


@pytest.mark.parametrize(
    "spelled",
    [
        "2024-05-14 21:07",
        "2024/5/14 21:07:00",
        "5/14/2024 9:07 PM",
        "14.05.2024 21:07",
        "14-May-24 09:07 pm",
        "Tuesday, May 14th, 2024 at 9:07pm",
        "14 de mayo de 2024, 21:07",
        "mar. 14 mai 2024 21h07",
        "14. Mai 2024 21:07 Uhr",
        "2024年5月14日 21:07",
        "202405142107",
        "45426.879861",
        "1715720820",
        "1715720820000",
        "Tue May 14 21:07:00 +0000 2024",
        "Tue, 14 May 2024 21:07:00 GMT",
    ],
)
def test_date_spellings(spelled):
    assert dates.parse(spelled, dates.order_of([spelled], None)).removesuffix("+00:00") == "2024-05-14T21:07:00"


@given(
    st.datetimes(datetime(1990, 1, 1), datetime(2026, 1, 1)),
    st.sampled_from(["%d/%m/%Y %H:%M", "%m/%d/%y %I:%M %p", "%d %B %Y %H:%M"]),
)
def test_any_moment_is_read_back(moment, layout):
    order = "month-first" if layout.startswith("%m") else "day-first"
    assert dates.parse(moment.strftime(layout), order) == moment.replace(second=0, microsecond=0).isoformat()


@pytest.mark.parametrize(
    ("content", "cause", "choices", "said"),
    [
        ("Chap,Said\nInes,hi\n", "holds the text", {"columns": {"text": "said", "author": "Chap"}}, [("Ines", "hi")]),
        ("Messages\nChap,Said\nInes,hi\n", "“Chap”", {"columns": {"text": "Said", "author": ""}}, [(None, "hi")]),
        ("Kind,Said\nmessage,hi\n", "holds the text", {"columns": {"text": "Said", "author": ""}}, [(None, "hi")]),
        ("Ines,hi\n", "holds the text", {"columns": {"text": "2", "author": "1"}, "headless": True}, [("Ines", "hi")]),
        ("Chap,Text\nInes,hi\n", "names the writer", {"columns": {"author": ""}}, [(None, "hi")]),
        ("From,Message,Body\nInes,a,b\n", "several columns", {"columns": {"text": "Body"}}, [("Ines", "b")]),
        ("Date,Text\n3/4/2024,hi\n", "ambiguous", {"order": "day-first"}, [(None, "hi")]),
        ("Date,Text\nweek 7,hi\n", "line 2: “week 7” is not a date", {"columns": {"date": ""}}, [(None, "hi")]),
    ],
)
def test_what_the_headers_leave_open_is_asked(content, cause, choices, said):
    asked = refusal("a.csv", content)
    assert cause in asked.cause and asked.needs["choice"] in choices
    assert one("a.csv", content, **choices).said == said


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'From,Text\nInes,"never closed\n', "cut short"),
        ("a.csv", "From,Text,Date\nInes,well, yes,2024-05-14\n", "line 2 has 4 cells"),
        ("a.csv", "From,Text\n", "no text"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2 is damaged or cut short"),
        ("a.json", "[" * 100_000, "nested more than"),
        ("a.xlsx", SAVED["book.xlsx"][:900], "cut short"),
    ],
    ids=range(6),
)
def test_a_bad_table_names_its_fault(name, content, cause):
    assert cause in refusal(name, content).cause


def test_cells_are_what_was_typed():
    assert one("a.xlsx", workbook(A=[["from", "text"], [447700900001, 42], ["Joss", 2.5]])).said == [
        ("447700900001", "42"),
        ("Joss", "2.5"),
    ]
    assert one("a.tsv", 'from\ttext\nInes\t"Fine" he says\n').said == [("Ines", '"Fine" he says')]
    assert one("a.csv", "text\nwell; yes\nno, never\n").said == [(None, "well; yes"), (None, "no, never")]
    assert one("a.csv", "from,text\nInes <I@example.org>,well, yes\nJoss,[deleted]\nJoss,RT @ines: x\n").said == [
        ("i@example.org", "well, yes")
    ]


def test_what_a_phone_sent_is_its_owners():
    assert one("a.csv", "Type,Name,Text\nReceived,Joss,a\nSent,Joss,b\n").said == [("Joss", "a"), (None, "b")]


def test_one_far_cell_does_not_take_all_memory():
    rows = [["text"], *[[]] * 2000, [None] * 16_000 + ["far"]]
    assert "spans more than" in refusal("a.xlsx", workbook(A=rows)).cause
