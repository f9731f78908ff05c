"""The one training loop."""

import copy
import math
from collections.abc import Callable, Iterable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from verification.errors import InputError
from verification.evaluation.metrics import confusion
from verification.methods.settings import NetworkSettings
from verification.monitor import Monitor

Batch = tuple[Tensor, Tensor]

OPTIMISERS: dict[str, Callable[..., torch.optim.Optimizer]] = {
    "adam": partial(torch.optim.Adam, fused=True),
    "sgd": partial(torch.optim.SGD, momentum=0.9),
    "rmsprop": partial(torch.optim.RMSprop, alpha=0.9),
}


def best_device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


def train(
    network: nn.Module,
    batches: Callable[[], Iterable[Batch]],
    validate: Callable[[], Batch],
    authors: list[str],
    settings: NetworkSettings,
    monitor: Monitor,
) -> None:
    """Leaves the network on the CPU, with the weights of its best epoch.

    `batches` gives one epoch's inputs and labels, and `validate` the validation texts' logits and labels.
    """
    device = best_device()
    monitor.report("device", device.type)
    network.to(device)
    optimiser = OPTIMISERS[settings.optimiser](network.parameters(), lr=settings.learning_rate)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, settings.epochs)
    best_loss, best_epoch, best_weights = math.inf, 0, network.state_dict()
    for epoch in range(1, settings.epochs + 1):
        monitor.progress("Training", epoch - 1, settings.epochs)
        network.train()
        totals, seen = torch.zeros(2, device=device), 0
        for inputs, labels in batches():
            labels = labels.to(device)
            logits = network(inputs.to(device))
            loss = functional.cross_entropy(logits, labels)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            totals += torch.stack([loss.detach() * len(labels), (logits.argmax(1) == labels).sum()])
            seen += len(labels)
        schedule.step()

        logits, labels = validate()
        predicted = logits.argmax(1)
        values = {
            "training_loss": totals[0].item() / seen,
            "training_accuracy": totals[1].item() / seen,
            "validation_loss": functional.cross_entropy(logits, labels).item(),
            "validation_accuracy": (predicted == labels).float().mean().item(),
        }
        if not all(map(math.isfinite, values.values())):
            raise InputError(f"The loss stopped being a number in epoch {epoch}. Try a lower learning rate.")
        monitor.metric(epoch, values)
        counts = confusion(labels.numpy(), predicted.numpy(), len(authors))
        monitor.report("confusion", {"epoch": epoch, "authors": authors, "counts": counts})

        if values["validation_loss"] < best_loss:
            best_loss, best_epoch, best_weights = values["validation_loss"], epoch, copy.deepcopy(network.state_dict())
        elif epoch - best_epoch >= settings.patience:
            break
    monitor.report("best_epoch", best_epoch)
    network.load_state_dict(best_weights)
    network.cpu().eval()
