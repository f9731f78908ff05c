"""A kind is light data, so that forms and help need no torch."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from verification.errors import InputError

if TYPE_CHECKING:
    from verification.methods.model import Model


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def but(cls, name: str, default: Any) -> Any:
        """One of these fields with another default, for a subclass."""
        own = cls.model_fields[name]
        changed = Field(default, title=own.title, description=own.description)
        changed.metadata = copy(own.metadata)
        return changed


@dataclass(frozen=True)
class Chart:
    """Curves that a kind reports while it learns."""

    title: str
    names: tuple[str, ...]
    step: str
    reading: str


@dataclass(frozen=True)
class Kind:
    key: str
    title: str
    summary: str
    settings: type[Settings]
    path: str
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    charts: tuple[Chart, ...] = ()
    # Ready-made spaces to search, by name.
    searches: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Seconds of training for each 100,000 words, with the default settings on two cores.
    pace: float = 0

    @property
    def trained(self) -> bool:
        """Whether it learns step by step: too costly for each fold, so once, and calibrated on what was held out."""
        return bool(self.charts)

    @property
    def takes_vectors(self) -> bool:
        return "vectors" in self.settings.model_fields

    def check_trained(self) -> None:
        if not self.trained:
            raise InputError(f"{self.key} needs no training: it is fitted to a population, as that is used.")

    def space(self, name: str) -> Mapping[str, str]:
        if name not in self.searches:
            raise InputError(
                f"{self.key} has no ready-made space '{name}'. It has: {', '.join(self.searches) or 'none'}."
            )
        return self.searches[name]

    def recipe(self, preset: str = "default", changes: Mapping[str, Any] | None = None, seed: int = 0) -> "Recipe":
        presets = {"default": {}, **self.presets}
        if preset not in presets:
            raise InputError(f"{self.key} has no preset '{preset}'. It has: {', '.join(presets)}.")
        if unknown := set(changes or {}) - set(self.settings.model_fields):
            known = ", ".join(self.settings.model_fields)
            raise InputError(f"{self.key} has no setting '{min(unknown)}'. It has: {known}.")
        if not 0 <= seed < 2**31:
            raise InputError(f"The seed must be between 0 and {2**31 - 1}.")
        try:
            return Recipe(self, self.settings(**{**presets[preset], **(changes or {})}), seed)
        except ValidationError as error:
            first = error.errors()[0]
            raise InputError(f"Setting {first['loc'][0]}={first['input']}: {first['msg'].lower()}.") from None


@dataclass(frozen=True)
class Recipe:
    """All that decides a model, besides its documents."""

    kind: Kind
    settings: Settings
    seed: int
    # A file of word vectors to start from. Only training needs it.
    vectors: Path | None = None

    def state(self) -> dict[str, Any]:
        return {"kind": self.kind.key, "settings": self.settings.model_dump(), "seed": self.seed}

    def build(self) -> "Model":
        model = resolve_name(self.kind.path)(self.settings, self.seed)
        if self.vectors:
            model.vectors_file = self.vectors
        return model
