"""Which language a text is in, and whether two texts plainly differ in it."""

from dataclasses import dataclass
from functools import cache
from typing import Any

_SAMPLE_BYTES = 1200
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

    def differs_from(self, other: "Language") -> bool:
        """Only when each rules the other out: a short text leaves many languages open."""
        return not self.admits(other.code) and not other.admits(self.code)


def detect(string: str) -> Language:
    content = string.encode(errors="ignore")
    # Three stretches, so that one quotation in another language does not decide.
    step = max(len(content), _SAMPLE_BYTES) // 3
    sample = b"".join(content[i * step :][: _SAMPLE_BYTES // 3] for i in range(3))
    ranked = identifier().rank(sample.decode(errors="ignore"))
    codes = [_WRITTEN_AS.get(code, code) for code, probability in ranked if probability >= ranked[0][1] / 1000]
    return Language(codes[0], frozenset(codes))
