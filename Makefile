PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint

setup: .venv/.installed

# torch goes first and by exact version, so that pip does not choose a build that was never tested.
.venv/.installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[dev]'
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
