import os
import shutil
from functools import cache

import pytest
import typst
from hypothesis import settings

from tests import encoders, writers
from verification.evidence.fitting import prepare
from verification.methods import catalog

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Long files go early, so that neither core idles at the end. The real sites wait until lint has had its turn."""
    starts = ("tests/verification/methods/test_contract.py", "tests/webapp/", "tests/workers/")
    items.sort(key=lambda item: [not item.nodeid.startswith(each) for each in starts])


@pytest.fixture(scope="session")
def verifier():
    return prepare(writers.documents(writers.crowd(45)), genre="essay")


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """Makes a kind's recipe, with as little training as made-up writers need."""
    encoder = cache(lambda: encoders.build(tmp_path_factory.mktemp("encoder")))
    short = {"epochs": 6, "gan_epochs": 2, "gan_images": 2, "evaluations": 200, "runs": 4}

    def recipe(key, preset="default", **changes):
        kind = catalog.kind(key)
        own = {name: value for name, value in short.items() if name in kind.settings.model_fields}
        return kind.recipe(preset, own | ({"encoder": encoder()} if key == "siamese-bert" else {}) | changes)

    return recipe


@pytest.fixture(scope="session")
def require():
    def check(program, is_font=False):
        if not (program in typst.Fonts().families() if is_font else shutil.which(program)):
            stop = pytest.fail if os.environ.get("PENMARK_REQUIRE_PROGRAMS") else pytest.skip
            stop(f"{program} is not installed")

    return check
