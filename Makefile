# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.box
	$(BIN)/dodobox $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n auto --dist loadgroup $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: .venv/.dev
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.box: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

# The extras may need a C compiler. Without them, their tests say so and skip.
.venv/.dev: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	-$(BIN)/pip install --quiet --editable '.[evdev,lgpio]'
	touch $@ .venv/.box
