"""Which of a table's columns holds the text, the writer and the date. Where the headers leave it open, it is asked."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from verification.intake.records import Unsettled

# Against a header in lower case, without accents, spaces or signs. Each role's surest names come first.
_HEADERS = {
    "text": [
        "(?:message|msg|mail|email|post|tweet|comment|full|self|sms|chat|review)?(?:text|body|contents?)"
        "|texto?|texte|contenido|cuerpo|conteudo|corpo|contenu|corps|inhalt|nachrichtentext"
        "|messages?|msg|mensaje|mensagem|nachricht|messaggio|bericht|сообщение|текст",
        "tweet|post|comments?|review|essay|code|comentario|kommentar|commentaire|beitrag",
    ],
    "author": [
        "(?:author|sender|from|writer|sentby|postedby|writtenby)(?:name)?"
        "|autora?|auteur|remitente|remetente|absender|expediteur|verfasser|von|de|автор|отправитель",
        "(?:author|sender|from)(?:e?mail|address|number|phone|user|username|handle)|user(?:name)?|screenname|handle"
        "|speaker|poster|nickname|usuario|benutzer(?:name)?|utilisateur",
        "(?:full|display|contact)?name|nombre|nome?|person|who|contact|address|number|phone(?:number)?",
        "(?:author|sender|from|user)id",
    ],
    "date": [
        "(?:(?:message|sent|post)?(?:datetime|dateandtime|timestamp|date)(?:sent|posted)?)(?:utc|gmt|local)?"
        "|(?:fecha|data|datum)(?:[ye]?hora|und(?:uhr)?zeit|uhrzeit)?|dateetheure|zeitstempel|дата",
        "(?:created|sent|posted|published|written|received)(?:at|on|date|time|utc)?|when|day",
        "time|ts",
    ],
    "time": ["(?:message|sent)?time(?:sent|utc|gmt|local)?|hora|heure|(?:uhr)?zeit|время"],
    "account": ["(?:author|sender|from|user)id"],
    "direction": ["direction|(?:message)?type|folder|status|(?:is)?fromme|box|richtung|direccion|sens"],
}
_PATTERNS = {role: [re.compile(each) for each in ranks] for role, ranks in _HEADERS.items()}
# Columns that do not say who wrote a row, whatever they hold.
_BESIDE_THE_POINT = re.compile(
    r".*(?:ids?|urls?|links?|attachments?|reactions?|subject|title|lang|language|type|tags?|genre|topic|source|status"
    r"|channel|platform|thread|notes?|to|recipients?|work|file|category|label)"
)


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """Without a note in brackets, as in "Date (UTC)"."""
    bare = re.sub(r"(?<=\S) ?[(\[].*", "", header[:200]).casefold()
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare)))


def same(header: str, chosen: str) -> bool:
    return header.strip().casefold() == chosen.strip().casefold()


@lru_cache(maxsize=4096)
def _rank(role: str, header: str) -> int | None:
    return next((rank for rank, names in enumerate(_PATTERNS[role]) if names.fullmatch(plain(header))), None)


def is_text(header: str) -> bool:
    return _rank("text", header) is not None


def roles_in(cells: Sequence[str]) -> int:
    """How much a row looks like a header."""
    short = [cell for cell in cells[:200] if len(cell) < 60]
    return sum(any(_rank(role, cell) is not None for cell in short) for role in ("text", "author", "date"))


@dataclass(frozen=True)
class Columns:
    text: int
    author: int | None
    date: int | None
    time: int | None
    account: int | None
    # Set where the author's column names the other party, as a phone's does: what went out is its owner's.
    direction: int | None


def settle(header: Sequence[str], examples: Sequence[Sequence[str]], chosen: Mapping[str, str]) -> Columns:
    def best(role: str) -> list[int]:
        ranks = {place: rank for place, name in enumerate(header) if (rank := _rank(role, name)) is not None}
        # A column that is empty, or only numbers the messages, gives way to any other.
        used = str.isalpha if role == "text" else str.isalnum
        filled = {place: rank for place, rank in ranks.items() if any(map(used, "".join(values(place))))} or ranks
        return [place for place, rank in filled.items() if rank == min(filled.values())]

    def values(place: int) -> list[str]:
        return [row[place].strip() for row in examples if place < len(row)]

    def ask(cause: str) -> Unsettled:
        named = {place: name.strip() for place, name in enumerate(header[:100]) if name.strip()}
        guess = {role: named.get(found[0], "") for role in ("text", "author", "date") if (found := best(role))}
        shown = {name: next(filter(None, values(place)), "")[:60] for place, name in named.items()}
        listing = ", ".join(f"“{name[:40]}”" for name in list(shown)[:20])
        return Unsettled(f"{cause}. Its columns are {listing}", "columns", columns=shown, guess=guess | dict(chosen))

    def one(role: str, what: str) -> int | None:
        if role in chosen:
            found = [place for place, name in enumerate(header) if chosen[role] and same(name, chosen[role])]
            found = found or [place for place in range(len(header)) if chosen[role] == str(place + 1)]
            if chosen[role] and not found:
                raise ask(f"the table has no column “{chosen[role]}”")
        elif (
            len(found := best(role)) > 1 and role != "date" and any(values(each) != values(found[0]) for each in found)
        ):
            raise ask(f"several columns may hold {what}")
        return found[0] if found else None

    text, author, date = one("text", "the text"), one("author", "the writer"), one("date", "the date")
    if text is None:
        raise ask("no column's header says that it holds the text")
    if author is None and "author" not in chosen:
        # Taking several people's rows for one person's would be the worse mistake.
        others = (place for place, name in enumerate(header) if place != text and name.strip() and not roles_in([name]))
        worded = (place for place in others if any(re.search(r"[^\W\d]|\d{7}", each) for each in values(place)))
        if any(not _BESIDE_THE_POINT.fullmatch(plain(header[place])) for place in worded):
            raise ask("no column's header says that it names the writer")
    time = next((place for place in best("time") if place != date), None) if date is not None else None
    party = author is not None and (_rank("author", header[author]) or 0) == 2
    account = next((place for place in best("account") if place != author), None) if author is not None else None
    return Columns(text, author, date, time, account, next(iter(best("direction")), None) if party else None)
