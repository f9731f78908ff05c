"""Known texts that do not look like the others. One by the real writer would make an innocent candidate match."""

from collections.abc import Sequence

import numpy as np

from verification.evidence.panel import Scorer
from verification.text.passages import LONGEST, Passage, split, spread
from verification.text.text import Text

_FEWEST = 3
_MOST_OTHERS = 8
_MOST_TESTED = 200
# In log10. Low enough that a true author's text seldom falls to it.
_ODD = -1.5
_CONSISTENT = 0.3


def odd_ones(known_sets: Sequence[tuple[Text, ...]], scorer: Scorer) -> dict[tuple[Text, ...], set[Text]]:
    """For each set, the texts that clearly fail against the rest, while most of the rest pass."""
    tested = {known: spread(known, _MOST_TESTED) for known in dict.fromkeys(known_sets) if len(known) >= _FEWEST}
    batches = []
    for texts in tested.values():
        passages = [Passage(_middle(text), "", str(number)) for number, text in enumerate(texts)]
        batches.append(
            [(spread([each for each in passages if each is not one], _MOST_OTHERS), one.text) for one in passages]
        )
    return {
        known: {text for text, score in zip(texts, scores, strict=True) if score < _ODD}
        for (known, texts), scores in zip(tested.items(), scorer(batches), strict=True)
        if np.median(scores) > _CONSISTENT
    }


def _middle(text: Text) -> Text:
    parts = split(text, LONGEST)
    return parts[len(parts) // 2]
