PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: screenshots reference demo bench check lint test format

demo: $(VENV)/.app
	$(BIN)/tasuki demo

check: lint test

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

test: $(VENV)/.dev
	$(BIN)/pytest -q -n auto

bench: $(VENV)/.dev
	$(BIN)/python bench/run.py $(BENCH)

screenshots: $(VENV)/.dev
	$(BIN)/python scripts/screenshots.py

reference: $(VENV)/.dev
	$(BIN)/python scripts/reference.py

format: $(VENV)/.dev
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

$(VENV)/.app: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.dev: $(VENV)/.app
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

include $(wildcard tests/*/*.mk)
