"""Build a wheel of gensim for this Python.

python tools/build_gensim.py FOLDER

gensim publishes none for Python 3.14 or later, and the C in its source package is from a Cython too old for them.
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


def main(wheels: str) -> None:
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
        _pip("wheel", "--no-deps", "--wheel-dir", wheels, source)


if __name__ == "__main__":
    main(*sys.argv[1:])
