import os
import shutil

import pytest
from hypothesis import settings

from tests import writers
from verification.evidence.fitting import prepare

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def verifier():
    return prepare(writers.documents(writers.crowd(45)), genre="essay")


@pytest.fixture(scope="session")
def require():
    def check(program):
        if not shutil.which(program):
            stop = pytest.fail if os.environ.get("PENMARK_REQUIRE_PROGRAMS") else pytest.skip
            stop(f"{program} is not installed")

    return check
