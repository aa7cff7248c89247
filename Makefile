PYTHON ?= python3
BIN := .venv/bin
PINS := pyproject.toml constraints.txt

.PHONY: run test check bytecode browsers lint format types page lint-page site test-site pictures weights bench bench-site wheels oldest

run: .venv/.playing
	@$(BIN)/vallum $(ARGS)

# A page test spends much of its time waiting, so it takes four processes to keep two cores busy.
WORKERS ?= 4
# The tests start a hundred processes. Each would parse all the source again, and keep idle threads spinning.
PYTEST := env -u PYTHONDONTWRITEBYTECODE OPENBLAS_NUM_THREADS=1 $(BIN)/pytest

# The tests are handed out one at a time, in the order that tests/conftest.py gives them.
test: bytecode
	fresh=$$(mktemp -d) && trap 'rm -rf "$$fresh"' EXIT && export VALLUM_TEST_CACHE="$${VALLUM_TEST_CACHE:-$$fresh}" && \
	$(BIN)/python tests/compile_first.py && \
	$(PYTEST) -n $(WORKERS) --dist load --maxschedchunk 1 --durations 25 $(ARGS)

# The quick tests, which wait for neither the compiler nor a browser.
check: bytecode
	$(PYTEST) -n 3 --dist worksteal -m "not slow" tests/core tests/engine tests/i18n tests/tables $(ARGS)

bytecode: .venv/.developing
	@$(BIN)/python -m compileall -q src

# The whole game as plain files, in build/site. It needs Node.
site: .venv/.playing web/node_modules/.package-lock.json
	OPENBLAS_NUM_THREADS=1 $(BIN)/python scripts/site/build.py

test-site: site .venv/.developing
	$(PYTEST) tests/site --durations 5 $(ARGS)

# Short games in Firefox and WebKit, on a screen of their own, both served and on the static site.
browsers: site .venv/.developing
	@for program in firefox-esr geckodriver WebKitWebDriver xvfb-run; do command -v $$program >/dev/null || { \
		echo "$$program is not on PATH. Install Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth,"; \
		echo "and geckodriver from conda-forge or from Mozilla."; exit 1; }; done
	$(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt selenium
	xvfb-run --auto-servernum --server-args="-screen 0 1600x1200x24" $(BIN)/pytest tests/browsers $(ARGS)

lint: .venv/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/.developing
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

# After changing a pin: every platform that the README names has wheels.
wheels: .venv/.developing
	$(BIN)/python scripts/check_wheels.py

# After changing a bound, or using more of a library: the lowest versions that pyproject.toml allows still work.
OLDEST := .venv/oldest
SMOKE := tests/engine/test_files.py tests/engine/test_positions.py tests/engine/test_comments.py \
	tests/server/test_server.py \
	tests/jit/test_glue.py::test_both_bodies_of_each_primitive_agree \
	tests/cli/test_cli.py::test_bad_input_is_one_line_and_status_two \
	tests/rl/test_rl.py::test_gymnasiums_own_check_passes \
	tests/rl/test_rl.py::test_pettingzoos_own_checks_pass \
	"tests/bots/test_bots.py::test_plain_python_checks_every_index_and_agrees_with_the_compiled_search[pandemic]" \
	tests/games/test_solver.py::test_every_turn_of_a_solution_follows_from_the_next \
	tests/lab/test_studies.py::test_a_sweep_writes_a_row_and_a_record_for_each_game_and_a_chart \
	tests/lab/test_studies.py::test_a_cluster_gives_the_local_result_though_a_worker_is_killed

oldest: .venv/.developing
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(BIN)/uv pip install --quiet --python $(OLDEST) --resolution lowest-direct --only-binary :all: \
		-r pyproject.toml --extra rl --extra plot --extra cluster
	$(BIN)/uv pip install --quiet --python $(OLDEST) -e . hatchling httpx hypothesis pytest
	$(OLDEST)/bin/python -m pytest -W ignore::DeprecationWarning $(or $(ARGS),$(SMOKE))

# These three need Node. The generated types and the built page are committed.
types: .venv/.playing web/node_modules/.package-lock.json
	$(BIN)/python scripts/page_schema.py | (cd web && node tools/types.js)

page: web/node_modules/.package-lock.json
	cd web && npm run --silent build

lint-page: types page
	cd web && npm run --silent check

# Retakes the pictures of the page in the README and the manual. It needs Chromium.
pictures: .venv/.developing
	$(BIN)/python scripts/take_pictures.py $(ARGS)

# Trains the shipped networks again, into build/weights. Most go on from those of version 0.1.0, which the tests keep.
TRAIN := cd build/weights && ../../$(BIN)/vallum train
OLD_WEIGHTS := ../../tests/samples/weights-1

weights: .venv/.playing
	rm -rf build/weights && mkdir -p build/weights
	$(TRAIN) pandemic --start $(OLD_WEIGHTS)-pandemic.npz --games 24000 --seed 2 --out pandemic.npz
	$(TRAIN) fall-of-rome --start $(OLD_WEIGHTS)-fall-of-rome.npz --games 16000 --out fall-of-rome-halfway.npz
	$(TRAIN) fall-of-rome --start fall-of-rome-halfway.npz --games 10000 --seed 2 --out fall-of-rome.npz
	$(TRAIN) on-the-brink --start $(OLD_WEIGHTS)-pandemic.npz --out on-the-brink-halfway.npz
	$(TRAIN) on-the-brink --start on-the-brink-halfway.npz --seed 2 --out on-the-brink.npz
	$(TRAIN) rome-must-fall --out rome-must-fall.npz

bench: .venv/.playing
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/waiting.py
	$(BIN)/python benchmarks/engine.py $(ARGS)
	$(BIN)/python benchmarks/search.py

bench-site: site .venv/.developing
	$(BIN)/python benchmarks/site_start.py
	$(BIN)/python benchmarks/browser_bots.py $(ARGS)

web/node_modules/.package-lock.json: web/package-lock.json
	@command -v npm >/dev/null || { echo "This needs Node 20 or later, with npm."; exit 1; }
	cd web && npm ci --include=dev --no-audit --no-fund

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
