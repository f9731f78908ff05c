"""Which of several known authors wrote a text, assuming that one of them did."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import optimize, special

from verification.errors import InputError
from verification.evaluation.splits import hold_out_topics
from verification.evidence.requirements import check_training
from verification.methods.kind import Recipe
from verification.methods.learner import Learner
from verification.methods.model import Floats, Model, labelled, sample
from verification.monitor import SILENT, Monitor
from verification.text import overlap
from verification.text.passages import Document, Passage, by_author, from_documents, spread
from verification.text.text import Text

_VALIDATION_SHARE = 0.25
_AMPLE_VALIDATION, _MOST_VALIDATION, _MOST_SPLITS = 350, 1500, 3
_MOST_TO_WEIGH = 12_000


class Attribution(NamedTuple):
    """The shares assume that one of the authors wrote each text, so they are no evidence that any did."""

    authors: list[str]
    shares: Floats
    # For each text, the number of the author that each of its chunks is given to.
    chunks: list[list[int]]


def attribute(
    known: Iterable[Document], questioned: Sequence[str], recipe: Recipe, monitor: Monitor = SILENT
) -> Attribution:
    # Short texts stay apart, since the questioned ones are likely to be as short.
    passages = from_documents(known, shortest=1)
    authors = list(by_author(passages))
    check_training(len(authors))
    return _pooled(authors, recipe.build(), questioned, lambda texts: logits(passages, texts, recipe, monitor))


def by_saved(model: Model, questioned: Sequence[str]) -> Attribution:
    """Among the authors that a trained model learned."""
    if not isinstance(model, Learner):
        raise InputError("This model was fitted to a population, and names no authors.")
    return _pooled(model.authors, model, questioned, lambda texts: model.logits(model.vectors(texts)))


def logits(passages: Sequence[Passage], texts: Sequence[Text], recipe: Recipe, monitor: Monitor) -> Floats:
    """Fit to the passages, and give one row for each of `texts`."""
    model = recipe.build()
    monitor.progress("Fitting", 0, 1)
    if isinstance(model, Learner):
        model.fit(passages, monitor)
        return model.logits(model.vectors(texts))
    weights = _weights(recipe, sample(passages, _MOST_TO_WEIGH), monitor)
    return model.author_scores(passages, texts, monitor) @ weights


def _pooled(
    authors: list[str], model: Model, questioned: Sequence[str], score: Callable[[list[Text]], Floats]
) -> Attribution:
    parts = [model.chunks(Text(string)) for string in questioned]
    by_text = np.split(score([text for each in parts for text in each]), np.cumsum(list(map(len, parts)))[:-1])
    pooled = special.softmax(np.array([each.mean(0) for each in by_text], float), axis=1)
    return Attribution(authors, pooled, [each.argmax(1).tolist() for each in by_text])


def _fresh(learning: list[Passage], held: list[Passage]) -> list[Passage]:
    """Without rewrites of a text that was learned, unless most are: then reuse is the writers' habit, as in code."""
    copies = overlap.near_copies([each.text for each in (*learning, *held)], protected=len(learning))
    if 2 * len(copies) > len(held):
        return held
    return [each for number, each in enumerate(held, len(learning)) if number not in copies]


def _weights(recipe: Recipe, passages: Sequence[Passage], monitor: Monitor) -> Floats:
    """The scores' weights in a softmax, fitted on works and subjects that the model did not see."""
    blocks, tested = list[Floats](), list[Passage]()
    # A small set is split several times, since a few texts cannot fix so many weights.
    while len(blocks) < _MOST_SPLITS and len(tested) < _AMPLE_VALIDATION:
        learning, held = hold_out_topics(passages, _VALIDATION_SHARE, recipe.seed + len(blocks))
        if not held:
            raise InputError("There is too little known text to keep any for validation. Add texts for each author.")
        held = _fresh(learning, spread(held, _MOST_VALIDATION))
        blocks.append(recipe.build().author_scores(learning, [passage.text for passage in held], monitor))
        tested += held
    scores = np.vstack(blocks).astype(float)
    scores -= scores.mean(1, keepdims=True)
    scale = scores.std((0, 1)) + 1e-3
    scores /= scale
    labels = labelled(tested, by_author(passages))[1]
    # Every author counts alike, so that the one with most text gains nothing by it.
    balance = 1 / np.bincount(labels)[labels]
    balance *= len(labels) / balance.sum()
    truth = np.eye(scores.shape[1])[labels]

    # Fitted to a work or two for each author, the model is unlike the final one, and only a plain blend carries over.
    works = [len({passage.work for passage in own}) for own in by_author(learning).values()]
    least = None if np.median(works) > 2 else 0

    def fit(columns: slice) -> Floats:
        some = scores[:, :, columns]

        def cost(weights: Floats) -> tuple[float, Floats]:
            logs = special.log_softmax(some @ weights, axis=1)
            gradient = np.einsum("ta,tas->s", (np.exp(logs) - truth) * balance[:, None], some)
            return -balance @ (logs * truth).sum(1) + 5 * weights @ weights, gradient + 10 * weights

        found, bounds = np.zeros(len(scale)), [(least, None)] * some.shape[2]
        found[columns] = optimize.minimize(cost, found[columns], jac=True, method="L-BFGS-B", bounds=bounds).x
        return found / scale

    # Weighed all together, the scores suit the validation best. The plain ones fail less badly on new subjects.
    joint, plain = fit(slice(None)), [fit(columns) for columns in recipe.build().plain_scores]
    return (joint + np.mean(plain, axis=0)) / 2 if plain else joint
