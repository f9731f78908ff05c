from typing import Any

from tqdm import tqdm

from verification.monitor import Monitor


class ProgressBar(Monitor):
    """One bar on standard error, which each stage takes over."""

    def __init__(self) -> None:
        self.bar: tqdm[Any] | None = None
        self.stage = ""

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, *_: object) -> None:
        if self.bar is not None:
            self.bar.close()

    def progress(self, stage: str, done: int, total: int) -> None:
        if self.bar is None or stage != self.stage:
            self.__exit__()
            # The delay keeps a quick command's standard error to its one line of error.
            self.bar, self.stage = tqdm(desc=stage, total=total, leave=False, delay=0.5, mininterval=0.5), stage
        self.bar.update(done - self.bar.n)

    def metric(self, step: int, values: dict[str, float]) -> None:
        if self.bar is not None:
            self.bar.set_postfix(values, refresh=False)
