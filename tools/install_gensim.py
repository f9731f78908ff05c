"""Build gensim from its source package, and install it beside this Python.

It has no wheel for Python 3.14 or later, and the C in its source package is from a Cython too old for them.
"""

import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

_VERSION = "4.4.0"
# The package lacks the Cython source of its edit distance, which Penmark does not use. These lines name it.
_WITHOUT = {"setup.py": "similarities.fastss", "gensim/similarities/__init__.py": "from .levenshtein"}


def _pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def main() -> None:
    with TemporaryDirectory() as folder:
        _pip("download", "--no-deps", "--no-binary=gensim", "--dest", folder, f"gensim=={_VERSION}")
        source = Path(folder, f"gensim-{_VERSION}")
        with tarfile.open(f"{source}.tar.gz") as archive:
            archive.extractall(folder)
        # Its build writes again whatever C is missing.
        for generated in (*source.rglob("*.c"), *source.rglob("*.cpp")):
            generated.unlink()
        for name, sign in _WITHOUT.items():
            lines = (source / name).read_bytes().splitlines(keepends=True)
            (source / name).write_bytes(b"".join(line for line in lines if sign.encode() not in line))
        _pip("install", source)


if __name__ == "__main__":
    main()
