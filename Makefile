PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: lab test check format programs

# Set everything up and open the first notebook.
lab: .venv/.lab
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) $(LAB_OPTIONS) notebooks/01-tour.ipynb

# Set everything up and run every check and test.
test: check
	$(BIN)/pytest
	$(BIN)/pytest --nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg notebooks

check: .venv/.dev node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff format
	npm run --silent format

programs:
	@scripts/need chromium:chromium dot:graphviz npm:npm redis-server:redis-server

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jsoup_nb needs Python 3.11 or later; name one with PYTHON=...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/.lab .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	@touch $@

node_modules/.installed: package.json | programs
	npm install --silent --no-audit --no-fund
	@touch $@
