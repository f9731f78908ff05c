"""A kind is light data, so that forms and help need no torch."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ConfigDict, ValidationError

from verification.errors import InputError

if TYPE_CHECKING:
    from verification.methods.model import Model


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Kind:
    key: str
    title: str
    summary: str
    settings: type[Settings]
    path: str
    # Too costly to fit once for each fold, so it is trained once and calibrated on what was held out.
    trained: bool = False
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Each chart's title, and the names of its curves.
    curves: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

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

    def build(self) -> "Model":
        return resolve_name(self.kind.path)(self.settings, self.seed)
