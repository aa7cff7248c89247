PYTHON ?= python3
BIN := .venv/bin
PINS := pyproject.toml constraints.txt

.PHONY: run test lint format page lint-page bench

run: .venv/.playing
	@$(BIN)/vallum $(ARGS)

test: .venv/.developing
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.developing
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# Only these two need Node. The built page is committed.
page: web/node_modules/.package-lock.json
	cd web && npm run --silent build

lint-page: page
	cd web && npm run --silent check

bench: .venv/.playing
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/engine.py $(ARGS)

web/node_modules/.package-lock.json: web/package-lock.json
	cd web && npm ci --no-audit --no-fund

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Vallum needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.playing: $(PINS) | $(BIN)/pip
	@echo "Setting up. This happens once, and takes about a minute."
	@$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e .
	@touch $@

.venv/.developing: $(PINS) | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	@touch $@ .venv/.playing
