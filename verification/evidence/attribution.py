"""Which of several known authors wrote a text, assuming that one of them did."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import optimize, special

from verification.errors import InputError
from verification.evaluation.splits import hold_out
from verification.evidence.requirements import check_training
from verification.methods.kind import Recipe
from verification.methods.model import Classifier, Floats, Model, Pairs
from verification.monitor import SILENT, Monitor
from verification.text.passages import LONGEST, Document, Passage, by_author, from_documents, split, spread
from verification.text.text import Text

_VALIDATION_SHARE = 0.25
_MOST_VALIDATION = 1000
_MOST_KNOWN = 20_000
_PAIRS_AT_ONCE = 60_000


def shares(
    known: Iterable[Document], questioned: Sequence[str], recipe: Recipe, monitor: Monitor = SILENT
) -> tuple[list[str], Floats]:
    """The authors, and each text's shares among them. The shares are no evidence that any of them wrote it."""
    passages = from_documents(known)
    authors = list(by_author(passages))
    check_training(len(authors))
    parts = [split(text, LONGEST) or [text] for text in map(Text, questioned)]
    texts = [text for each in parts for text in each]
    model = recipe.build()
    monitor.progress("Fitting", 0, 1)
    model.fit(passages, monitor)
    if isinstance(model, Classifier):
        logits = np.log(model.shares(texts) + 1e-12)
    else:
        logits = _scores(model, passages, texts, monitor) @ _weights(recipe, passages, monitor)
    by_text = np.split(logits, np.cumsum([len(each) for each in parts])[:-1])
    return authors, special.softmax(np.array([each.mean(0) for each in by_text], float), axis=1)


def _scores(model: Model, passages: Sequence[Passage], texts: Sequence[Text], monitor: Monitor) -> Floats:
    """Text by author by score."""
    authors = by_author(passages).values()
    known = [[each.text for each in spread(own, max(1, _MOST_KNOWN // len(authors)))] for own in authors]
    step, blocks = max(1, _PAIRS_AT_ONCE // len(known)), []
    for start in range(0, len(texts), step):
        monitor.progress("Scoring", start, len(texts))
        blocks.append(model.scores(Pairs.grid(known, texts[start : start + step])))
    return np.vstack(blocks).reshape(len(texts), len(known), -1)


def _weights(recipe: Recipe, passages: Sequence[Passage], monitor: Monitor) -> Floats:
    """The scores' weights in a softmax, fitted on works that the model did not see."""
    learning, held = hold_out(passages, _VALIDATION_SHARE, recipe.seed)
    if not held:
        raise InputError("There is too little known text to keep any for validation. Add texts for each author.")
    held = spread(held, _MOST_VALIDATION)
    model = recipe.build()
    model.fit(learning, monitor)
    scores = _scores(model, learning, [passage.text for passage in held], monitor).astype(float)
    scores -= scores.mean(1, keepdims=True)
    scale = scores.std((0, 1)) + 1e-3
    scores /= scale
    numbers = {author: number for number, author in enumerate(by_author(learning))}
    labels = np.array([numbers[passage.author] for passage in held])
    # Every author counts alike, so that the one with most text gains nothing by it.
    balance = 1 / np.bincount(labels)[labels]
    balance *= len(labels) / balance.sum()
    truth = np.eye(scores.shape[1])[labels]

    def cost(weights: Floats) -> tuple[float, Floats]:
        logs = special.log_softmax(scores @ weights, axis=1)
        gradient = np.einsum("ta,tas->s", (np.exp(logs) - truth) * balance[:, None], scores)
        return -balance @ (logs * truth).sum(1) + 5 * weights @ weights, gradient + 10 * weights

    # Fitted to a work or two for each author, the model is unlike the final one, and only a plain blend carries over.
    works = [len({passage.work for passage in own}) for own in by_author(learning).values()]
    bounds = [(None if np.median(works) > 2 else 0, None)] * len(scale)
    return optimize.minimize(cost, np.zeros(len(scale)), jac=True, method="L-BFGS-B", bounds=bounds).x / scale
