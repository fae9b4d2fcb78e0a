PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint pictures bench faults

run: .venv/.installed
	@$(BIN)/backgammon-bot

# The tests start Python hundreds of times, and each start is much slower with no cached bytecode.
test: .venv/.dev-installed
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/.dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: .venv/.dev-installed
	$(BIN)/python -m benchmarks

faults: .venv/.dev-installed
	$(BIN)/python -m tests.faults 1000 --jobs 4

pictures: .venv/.dev-installed
	$(BIN)/python -m docs.make_pictures

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml hatch_build.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e .
	@touch $@

.venv/.dev-installed: pyproject.toml hatch_build.py | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -e '.[dev]'
	@touch $@ .venv/.installed

# Node only checks the page. The versions are exact, and a lock file would name one registry.
node_modules/.installed: package.json
	@command -v npm >/dev/null || { echo "Checking the page needs Node and npm: on Debian, apt install npm"; exit 1; }
	npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@
