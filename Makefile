PYTHON ?= python3
BIN := .venv/bin
# So that gensim is built while the rest is installed, and lint can run beside the tests.
MAKEFLAGS += --jobs=2

.PHONY: setup run test lint

setup: .venv/.ready

.venv/.made: .python-version
	$(PYTHON) -m venv --clear .venv
	touch $@

.venv/.built: .venv/.made tools/build_gensim.py
	$(BIN)/python tools/build_gensim.py .venv/wheels
	touch $@

.venv/.installed: .venv/.made requirements.txt pyproject.toml
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

.venv/.ready: .venv/.built .venv/.installed
	$(BIN)/pip install --quiet --find-links .venv/wheels gensim
	touch $@

run: setup
	exec $(BIN)/penmark up $(if $(PORT),--port $(PORT))

test: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses=2

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PENMARK_HOME=.mypy_cache/home $(BIN)/mypy
	$(BIN)/lint-imports
