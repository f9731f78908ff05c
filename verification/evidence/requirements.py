"""The least that each job needs. Light, so that a form can ask before a worker does."""

from verification.errors import InputError

FEWEST_CHARACTERS = 100
FEWEST_WORDS = 8
FEWEST_AUTHORS = 6
FEWEST_LABELLED = 10
FEWEST_TO_TRAIN = 2
FEWEST_TO_HOLD_OUT = FEWEST_AUTHORS + FEWEST_TO_TRAIN


def check_population(authors: int) -> None:
    if authors < FEWEST_AUTHORS:
        raise InputError(f"A population needs {FEWEST_AUTHORS} or more authors with text, and this one has {authors}.")


def check_training(authors: int, hold_out_authors: bool = False) -> None:
    if authors < FEWEST_TO_TRAIN:
        raise InputError(f"It takes two or more authors to learn what tells them apart, and this set has {authors}.")
    if hold_out_authors and authors < FEWEST_TO_HOLD_OUT:
        raise InputError(f"Holding authors out needs {FEWEST_TO_HOLD_OUT} or more, and this set has {authors}.")
