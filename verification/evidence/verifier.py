"""A fitted model with all that it takes to turn its scores into answers."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version

from verification import storage
from verification.evidence.atlas import Atlas
from verification.evidence.calibration import Calibration
from verification.evidence.guard import Guard
from verification.evidence.panel import Fold, Panel, Standard
from verification.evidence.regression import Rule
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.storage import State
from verification.text.habits import Census
from verification.text.overlap import Fingerprints
from verification.text.passages import MOST_KNOWN, from_texts, spread
from verification.text.text import Text


@dataclass(frozen=True)
class Verifier:
    recipe: Recipe
    folds: list[Fold]
    # For a candidate that the model never saw, and for one that a network was trained on.
    unseen: Standard | None
    seen: Standard | None
    authors: list[str]
    fingerprints: Fingerprints
    language: str
    genre: str | None
    # Whether it was calibrated on the user's own labelled problems, which vouch for the fit.
    labelled: bool = False
    # Where it has a population of strangers.
    guard: Guard | None = None
    atlas: Atlas | None = None
    # For explanations. The opinions go by their titles.
    census: Census | None = None
    opinions: dict[str, tuple[Recipe, Panel]] = field(default_factory=dict)
    # What people call the authors, where `authors` holds ids.
    names: dict[str, str] = field(default_factory=dict)

    def authors_of(self, texts: Sequence[Text], names: Collection[str] = ()) -> frozenset[str]:
        """Those of the model's own authors who go by one of `names`, or who wrote one of `texts`."""
        owners = {self.authors[owner] for text in texts for owner in self.fingerprints.owners_of(text)}
        return frozenset(owners | set(names).intersection(self.authors))

    def twins(self, known_sets: Sequence[tuple[Text, ...]]) -> dict[tuple[Text, ...], str | None]:
        """For each set, the one of the model's own authors whose writing it may be, going by style."""
        distinct = list(dict.fromkeys(known_sets))
        if not (self.atlas and distinct):
            return {}
        passages = [[each.text for each in spread(from_texts(known), MOST_KNOWN)] for known in distinct]
        return dict(zip(distinct, self.atlas.twins(passages), strict=True))

    def dump(self) -> bytes:
        return storage.dump(
            {
                "version": version("penmark"),
                "model": _model_state(self.recipe, self.folds),
                "unseen": self.unseen and asdict(self.unseen),
                "seen": self.seen and asdict(self.seen),
                "authors": self.authors,
                "fingerprints": vars(self.fingerprints),
                "language": self.language,
                "genre": self.genre,
                "names": self.names,
                "labelled": self.labelled,
                "guard": self.guard and self.guard.state(),
                "atlas": self.atlas and self.atlas.state(),
                "census": self.census and vars(self.census),
                "opinions": [
                    [title, _model_state(recipe, panel.folds), asdict(panel.standard)]
                    for title, (recipe, panel) in self.opinions.items()
                ],
            }
        )

    @classmethod
    def load(cls, content: bytes) -> Verifier:
        with storage.damage():
            return cls._restore(storage.load(content))

    @classmethod
    def _restore(cls, state: State) -> Verifier:
        opinions = {}
        for title, model, standard in state["opinions"]:
            recipe, folds = _model(model)
            opinions[title] = recipe, Panel(tuple(folds), _standard(standard))
        return cls(
            *_model(state["model"]),
            state["unseen"] and _standard(state["unseen"]),
            state["seen"] and _standard(state["seen"]),
            state["authors"],
            Fingerprints(**state["fingerprints"]),
            state["language"],
            state["genre"],
            state["labelled"],
            state["guard"] and Guard.restore(state["guard"]),
            state["atlas"] and Atlas.restore(state["atlas"]),
            state["census"] and Census(**state["census"]),
            opinions,
            state["names"],
        )


def _model_state(recipe: Recipe, folds: Sequence[Fold]) -> State:
    states = [{"model": fold.model.state(), "seen": sorted(fold.seen)} for fold in folds]
    return recipe.state() | {"folds": states}


def _model(state: State) -> tuple[Recipe, list[Fold]]:
    recipe = catalog.recipe_of(state)
    folds = [Fold(recipe.build(), frozenset(each["seen"])) for each in state["folds"]]
    for fold, each in zip(folds, state["folds"], strict=True):
        fold.model.restore(each["model"])
    return recipe, folds


def _standard(state: State) -> Standard:
    rule = Rule.restore(state["calibration"]["rule"])
    return Standard(Calibration(**state["calibration"] | {"rule": rule}), state["strangers"])
