PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup run test lint

setup: .venv/.installed

.venv/.made: .python-version tools/install_gensim.py
	$(PYTHON) -m venv --clear .venv
	$(BIN)/python tools/install_gensim.py
	touch $@

.venv/.installed: .venv/.made requirements.txt pyproject.toml
	$(BIN)/pip install --quiet --editable '.[dev,vectors]'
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
