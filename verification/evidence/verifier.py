"""A fitted model with all that it takes to turn its scores into answers."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from importlib.metadata import version

from verification import storage
from verification.evidence.calibration import Calibration, Regression
from verification.evidence.guard import Novelty
from verification.evidence.panel import Fold, Standard
from verification.methods import catalog
from verification.methods.kind import Recipe
from verification.text.overlap import Fingerprints
from verification.text.text import Text


@dataclass(frozen=True)
class Verifier:
    recipe: Recipe
    folds: list[Fold]
    # For a candidate that the model never saw, and for one that it was trained on.
    unseen: Standard | None
    seen: Standard | None
    authors: list[str]
    fingerprints: Fingerprints
    novelty: Novelty
    language: str
    genre: str | None

    def authors_of(self, texts: Sequence[Text], names: Collection[str] = ()) -> set[str]:
        """Those of the model's own authors who go by one of `names`, or who wrote one of `texts`."""
        owners = {self.authors[owner] for text in texts for owner in self.fingerprints.owners_of(text)}
        return owners | set(names).intersection(self.authors)

    def dump(self) -> bytes:
        return storage.dump(
            {
                "version": version("penmark"),
                "kind": self.recipe.kind.key,
                "settings": self.recipe.settings.model_dump(),
                "seed": self.recipe.seed,
                "folds": [{"model": fold.model.state(), "seen": sorted(fold.seen)} for fold in self.folds],
                "unseen": self.unseen and asdict(self.unseen),
                "seen": self.seen and asdict(self.seen),
                "authors": self.authors,
                "fingerprints": asdict(self.fingerprints),
                "novelty": asdict(self.novelty),
                "language": self.language,
                "genre": self.genre,
            }
        )

    @classmethod
    def load(cls, content: bytes) -> "Verifier":
        state = storage.load(content)
        recipe = catalog.kind(state["kind"]).recipe(changes=state["settings"], seed=state["seed"])
        folds = [Fold(recipe.build(), frozenset(each["seen"])) for each in state["folds"]]
        for fold, each in zip(folds, state["folds"], strict=True):
            fold.model.restore(each["model"])
        return cls(
            recipe,
            folds,
            state["unseen"] and _standard(state["unseen"]),
            state["seen"] and _standard(state["seen"]),
            state["authors"],
            Fingerprints(**state["fingerprints"]),
            Novelty(**state["novelty"]),
            state["language"],
            state["genre"],
        )


def _standard(state: storage.State) -> Standard:
    regression = Regression(**state["calibration"]["regression"])
    calibration = Calibration(**state["calibration"] | {"regression": regression})
    return Standard(calibration, state["strangers"], state["match_scale"])
