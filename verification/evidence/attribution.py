"""Which of several known authors wrote a text, assuming that one of them did."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import optimize, special

from verification.errors import InputError
from verification.evaluation.splits import hold_out_topics
from verification.evidence.requirements import check_training
from verification.methods.kind import Recipe
from verification.methods.model import Classifier, Floats, sample
from verification.monitor import SILENT, Monitor
from verification.text import overlap
from verification.text.passages import LONGEST, Document, Passage, by_author, from_documents, split, spread
from verification.text.text import Text

_VALIDATION_SHARE = 0.25
_AMPLE_VALIDATION, _MOST_VALIDATION, _MOST_SPLITS = 350, 1500, 3
_MOST_TO_WEIGH = 12_000


def shares(
    known: Iterable[Document], questioned: Sequence[str], recipe: Recipe, monitor: Monitor = SILENT
) -> tuple[list[str], Floats]:
    """The authors, and each text's shares among them. The shares are no evidence that any of them wrote it."""
    # Short texts stay apart, since the questioned ones are likely to be as short.
    passages = from_documents(known, shortest=1)
    authors = list(by_author(passages))
    check_training(len(authors))
    parts = [split(text, LONGEST) or [text] for text in map(Text, questioned)]
    texts = [text for each in parts for text in each]
    model = recipe.build()
    monitor.progress("Fitting", 0, 1)
    if isinstance(model, Classifier):
        model.fit(passages, monitor)
        logits = np.log(model.shares(texts) + 1e-12)
    else:
        weights = _weights(recipe, sample(passages, _MOST_TO_WEIGH), monitor)
        logits = model.author_scores(passages, texts, monitor) @ weights
    by_text = np.split(logits, np.cumsum([len(each) for each in parts])[:-1])
    return authors, special.softmax(np.array([each.mean(0) for each in by_text], float), axis=1)


def _fresh(learning: list[Passage], held: list[Passage]) -> list[Passage]:
    """Without rewrites of a text that was learned, unless most are: then reuse is the writers' habit, as in code."""
    copies = overlap.near_copies([each.text for each in (*learning, *held)], protected=len(learning))
    if 2 * len(copies) > len(held):
        return held
    return [each for number, each in enumerate(held, len(learning)) if number not in copies]


def _weights(recipe: Recipe, passages: Sequence[Passage], monitor: Monitor) -> Floats:
    """The scores' weights in a softmax, fitted on works and subjects that the model did not see."""
    numbers = {author: number for number, author in enumerate(by_author(passages))}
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
    labels = np.array([numbers[passage.author] for passage in tested])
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
    plain = recipe.build().plain_scores or [slice(None)]
    return (fit(slice(None)) + np.mean([fit(columns) for columns in plain], axis=0)) / 2
