"""Made-up writers. Each has habits of their own, so the right answer is known and no corpus is needed."""

import io
import random
import zipfile
from functools import cache

from verification.text.passages import Document

LETTERS = {
    "opening": "However|Moreover|In fact|Of course|Meanwhile|As it happens|For that reason|Even so|Then|Besides",
    "subject": "the committee|our neighbour|my brother|the council|her lawyer|the manager|this company|the school",
    "manner": "quickly|never|often|quietly|certainly|perhaps|always|rarely|gladly|hardly",
    "verb": "discussed|noticed|repaired|ordered|described|rejected|accepted|examined|mentioned|remembered",
    "object": "the old bridge|a new contract|the garden wall|their report|the morning train|an unpaid bill|the roof",
    "link": "while|whilst|because|although|since|and so|but|whereas|after|before",
    "comma": ", |, | , |,| |; ",
    "end": ".|.|!|...|.  ",
}
CHAT = {
    "opening": "lol|omg|yo|haha|ok so|wait|dude|btw|ugh|nah",
    "subject": "u|ur mom|my bro|that guy|we all|ya boy|every1|she",
    "manner": "totally|kinda|literally|lowkey|just|prob|sooo|def",
    "verb": "wanna get|gonna see|gotta buy|forgot about|loves|hates|needs|lost",
    "object": "that game 2nite|the pizza|my phone|this song|the party 4 real|those shoes",
    "link": "cuz|n|but like|&|tho|and then",
    "comma": " | | .. | -- ",
    "end": " :)\n| xD\n|??\n|!!!\n|\n",
}
SPANISH = (
    "Mañana por la tarde iremos al mercado para comprar fruta y verduras, y después visitaremos a mi abuela en su "
    "casa del pueblo. Ella siempre nos recibe con una comida caliente y muchas historias de cuando era niña."
)


def text(writer, number, sentences=22, genre=LETTERS):
    return _written(writer, number, sentences, tuple(genre.items()))


@cache
def _written(writer, number, sentences, slots):
    habits, chance = random.Random(f"habits of {writer}"), random.Random(f"{writer} {number}")
    choices = {slot: options.split("|") for slot, options in slots}
    weights = {slot: [habits.lognormvariate(0, 0.55) for _ in options] for slot, options in choices.items()}

    def pick(slot):
        return chance.choices(choices[slot], weights[slot])[0]

    def clause():
        return " ".join(pick(slot) for slot in ("subject", "manner", "verb", "object"))

    return " ".join(
        f"{pick('opening')}{pick('comma')}{clause()} {pick('link')} {clause()}{pick('end')}" for _ in range(sentences)
    ).strip()


def texts(writer, count=5, **kwargs):
    return tuple(text(writer, number, **kwargs) for number in range(count))


def documents(writers, count=6, **kwargs):
    return [Document(each, writer) for writer in writers for each in texts(writer, count, **kwargs)]


def crowd(size):
    return [f"Writer {number}" for number in range(size)]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def folders(writers, count=6):
    return {f"{writer}/{number}.txt": text(writer, number) for writer in writers for number in range(count)}
