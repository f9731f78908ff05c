"""The one training loop."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from verification.errors import InputError
from verification.monitor import Monitor

OPTIMISERS: dict[str, Callable[..., Optimizer]] = {
    "adam": partial(torch.optim.AdamW, weight_decay=0.0, fused=True),
    "sgd": partial(torch.optim.SGD, momentum=0.9),
    "rmsprop": partial(torch.optim.RMSprop, alpha=0.9),
}
_SMALLEST_BATCH = 2
_WARM_UP = 0.04


@dataclass(frozen=True)
class Course:
    epochs: int
    batch_size: int
    seed: int
    patience: int = 0
    stop_by: str = "loss"
    annealed: bool = False
    stage: str = "Training"
    # Where several courses draw on one curve, the epochs of those before this one.
    earlier: int = 0


class Lesson(nn.Module):
    """What the loop trains: one or more networks, with their data and their losses."""

    def optimisers(self) -> list[Optimizer]:
        """One for each of the losses."""
        raise NotImplementedError

    def batches(self, size: int) -> Sequence[Tensor]:
        """One epoch's."""
        raise NotImplementedError

    def losses(self, batch: Tensor) -> tuple[list[Tensor], dict[str, Tensor]]:
        """The losses, and the figures to draw."""
        raise NotImplementedError

    def validate(self, epoch: int, monitor: Monitor) -> dict[str, float]:
        """`validation_loss` and `validation_accuracy`. Without them, the last epoch is kept."""
        return {}


@dataclass
class History:
    batch_size: int
    epochs: list[dict[str, float]] = field(default_factory=list)
    best_epoch: int = 0


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def train(lesson: Lesson, course: Course, monitor: Monitor) -> History:
    """Leaves the lesson on the CPU, with the weights of its best epoch."""
    device, checkpoint = best_device(), monitor.checkpoint()
    monitor.report("device", device.type)
    try:
        lesson.to(device)
    except torch.OutOfMemoryError:
        raise InputError(f"The model and its texts do not fit in the memory of the {device.type.upper()}.") from None
    optimisers = lesson.optimisers()
    rates = [(group, group["lr"]) for each in optimisers for group in each.param_groups]
    # Older cards lack bfloat16, and float16 needs its gradients scaled.
    narrow = device.type == "cuda" and not torch.cuda.is_bf16_supported(including_emulation=False)
    scaler = torch.GradScaler(enabled=narrow)
    precision = partial(torch.autocast, "cuda", torch.float16 if narrow else torch.bfloat16, device.type == "cuda")

    history, best = History(course.batch_size), dict[str, np.ndarray]()
    if saved := checkpoint.load():
        history, best = History(**saved["history"]), saved["best"]
        _restore(lesson, optimisers, saved)
        for epoch, values in enumerate(history.epochs, 1):
            monitor.metric(course.earlier + epoch, values)

    def run(epoch: int) -> dict[str, float]:
        # Seeded anew, so that a run that was resumed equals one that never stopped.
        torch.manual_seed(course.seed << 20 | course.earlier + epoch)
        lesson.train()
        batches, totals = lesson.batches(history.batch_size), defaultdict[str, Any](float)
        for step, batch in enumerate(batches):
            done = (epoch - 1 + (step + 0.5) / len(batches)) / course.epochs
            for group, rate in rates if course.annealed else ():
                group["lr"] = rate * min(done / _WARM_UP, (1 + math.cos(math.pi * done)) / 2)
            with precision():
                losses, figures = lesson.losses(batch)
            lesson.zero_grad()
            for loss, optimiser in zip(losses, optimisers, strict=True):
                scaler.scale(loss).backward(inputs=_parameters(optimiser), retain_graph=loss is not losses[-1])
            for optimiser in optimisers:
                scaler.step(optimiser)
            scaler.update()
            for name, figure in figures.items():
                totals[name] += figure.detach().float() / len(batches)
        lesson.eval()
        with torch.no_grad():
            return {name: float(total) for name, total in totals.items()} | lesson.validate(epoch, monitor)

    while (epoch := len(history.epochs) + 1) <= course.epochs and epoch - history.best_epoch <= max(course.patience, 1):
        monitor.progress(course.stage, epoch - 1, course.epochs)
        try:
            values = run(epoch)
        except RuntimeError as error:
            history.batch_size = _smaller(history.batch_size, error, device)
            monitor.report("batch_size", history.batch_size)
            continue
        if not all(map(math.isfinite, values.values())):
            raise InputError(f"The loss stopped being a number in epoch {epoch}. Try a lower learning rate.")
        if not best or _merit(values, course) >= _merit(history.epochs[history.best_epoch - 1], course):
            history.best_epoch, best = epoch, arrays(lesson.state_dict())
        history.epochs.append(values)
        checkpoint.save(partial(_state, lesson, optimisers, history, best))
        monitor.metric(course.earlier + epoch, values)
    lesson.cpu().eval().load_state_dict(tensors(best))
    return history


def _merit(values: dict[str, float], course: Course) -> tuple[float, float]:
    accuracy = values.get("validation_accuracy", 0) if course.stop_by == "accuracy" else 0
    return accuracy, -values.get("validation_loss", 0)


def _smaller(batch_size: int, error: RuntimeError, device: torch.device) -> int:
    # Only CUDA has an exception of its own for this.
    if not any(sign in str(error) for sign in ("out of memory", "can't allocate memory")):
        raise error
    if batch_size <= _SMALLEST_BATCH:
        raise InputError(
            f"The {device.type.upper()} ran out of memory, even with a batch of {batch_size}. "
            "Choose a smaller network or a shorter window."
        ) from None
    return max(_SMALLEST_BATCH, batch_size // 2)


def _parameters(optimiser: Optimizer) -> list[Tensor]:
    return [each for group in optimiser.param_groups for each in group["params"]]


def arrays(weights: Mapping[str, Tensor]) -> dict[str, np.ndarray]:
    """A copy that belongs to no device."""
    return {name: tensor.detach().to("cpu", copy=True).numpy() for name, tensor in weights.items()}


def tensors(weights: Mapping[str, np.ndarray]) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in weights.items()}


def _state(lesson: Lesson, optimisers: list[Optimizer], history: History, best: dict[str, Any]) -> dict[str, Any]:
    return {
        "history": vars(history),
        "best": best,
        # For whatever follows a course that had already ended, such as drawing from a GAN.
        "random": torch.get_rng_state().numpy(),
        "last": None if history.best_epoch == len(history.epochs) else arrays(lesson.state_dict()),
        "optimisers": [[arrays(each.state[one]) for one in _parameters(each)] for each in optimisers],
    }


def _restore(lesson: Lesson, optimisers: list[Optimizer], saved: dict[str, Any]) -> None:
    torch.set_rng_state(torch.tensor(saved["random"]))
    lesson.load_state_dict(tensors(saved["last"] or saved["best"]))
    for optimiser, states in zip(optimisers, saved["optimisers"], strict=True):
        for parameter, state in zip(_parameters(optimiser), states, strict=True):
            optimiser.state[parameter] = {
                # In the parameter's own memory layout, which the fused optimisers take for granted.
                name: torch.empty_like(parameter).copy_(value) if name != "step" else value.to(parameter.device)
                for name, value in tensors(state).items()
            }
