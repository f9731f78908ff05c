"""Which language a text is in, and whether two texts plainly differ in it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Any

_SAMPLE_BYTES = 1200
# Up to 500 characters, ending with a line or a sentence if one ends late enough.
_STRETCH = re.compile(r".{1,500}\Z|.{150,500}\n|.{150,500}[.!?۔؟。？！।]\s*|.{150,500}\s|.{500}", re.DOTALL)
_NO_LANGUAGE = "zxx"
# Classical verse and slang are often taken for these relatives of their language.
_WRITTEN_AS = {"wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "pcm": "en"}


@cache
def identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def name(code: str) -> str:
    from babel import Locale

    return Locale("en").languages.get(code, code)


@dataclass(frozen=True)
class Language:
    code: str
    plausible: frozenset[str]

    @property
    def name(self) -> str:
        return name(self.code)

    def admits(self, code: str) -> bool:
        return code in self.plausible or _NO_LANGUAGE in (code, self.code)

    def differs_from(self, other: Language) -> bool:
        """Only when each rules the other out: a short text leaves many languages open."""
        return not self.admits(other.code) and not other.admits(self.code)


def detect(string: str) -> Language:
    content = string.encode(errors="ignore")
    # Three stretches, so that one quotation in another language does not decide.
    step = max(len(content), _SAMPLE_BYTES) // 3
    sample = b"".join(content[i * step :][: _SAMPLE_BYTES // 3] for i in range(3))
    return _identify(sample.decode(errors="ignore"))


@dataclass(frozen=True)
class Languages:
    """A text's language, stretch by stretch."""

    stretches: list[tuple[str, Language]]

    @classmethod
    def of(cls, string: str) -> Languages:
        return cls([(stretch, _identify(stretch)) for stretch in _STRETCH.findall(string)])

    @property
    def main(self) -> Language:
        """That of most of the text. It admits any that half of the text does."""
        likeliest, plausible = Counter[str](), Counter[str]()
        for stretch, language in self.stretches:
            likeliest[language.code] += len(stretch)
            plausible.update(dict.fromkeys(language.plausible, len(stretch)))
        code = likeliest.most_common(1)[0][0]
        return Language(
            code, frozenset({code, *(each for each, size in plausible.items() if 2 * size > likeliest.total())})
        )

    def only(self, spoken: Language) -> str:
        """The text without what is plainly in another language."""
        return "".join(stretch for stretch, language in self.stretches if not language.differs_from(spoken))


def _identify(string: str) -> Language:
    ranked = identifier().rank(string)
    codes = [_WRITTEN_AS.get(code, code) for code, probability in ranked if probability >= ranked[0][1] / 1000]
    return Language(codes[0], frozenset(codes))
