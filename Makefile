PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The tests start hundreds of Pythons, each of which would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab site test quick installs released-lessons front-ends screenshot bench bench-projects bench-diagnosis bench-recording check check-python check-javascript format fuzz programs

# Set everything up and open the first lesson. Trusted, the stored outputs keep their styles.
lab: .venv/.lab .venv/etc/jupyter/labconfig/page_config.json
	@$(BIN)/jupyter trust notebooks/*.ipynb >/dev/null
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) --LabApp.default_url=/lab/tree/notebooks/01-tour.ipynb $(LAB_OPTIONS)

# No news prompt. `jupyter labextension disable` writes the same, but runs yarn on the way.
.venv/etc/jupyter/labconfig/page_config.json: | $(BIN)/python
	@mkdir -p $(@D)
	@echo '{"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": true}}' >$@

# Build the playground, the course and the manual as a static site, in OUTPUT. NOTEBOOKS is a folder of your own to add.
site: .venv/.site
	@scripts/need npm:npm
	$(BIN)/python -m scripts.site $(if $(OUTPUT),--output "$(OUTPUT)") $(if $(NOTEBOOKS),--notebooks "$(NOTEBOOKS)")

# Set everything up and run every check and test.
test: check
	$(BIN)/pytest --numprocesses auto --dist loadgroup --no-loadscope-reorder --durations 10
	$(BIN)/pytest --numprocesses auto --dist loadfile --nbval --nbval-current-env --nbval-sanitize-with tests/nbval.cfg notebooks

# A minute or two, for use between edits: no browser, no crawls and none of the long runs.
quick: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/pytest --quiet --numprocesses auto --dist loadfile -m "not slow"

# Measure speed and memory, as ratios to peers in the same run.
bench: .venv/.bench | programs
	$(BIN)/python -m benchmarks.features
	$(BIN)/python -m benchmarks.peers
	$(BIN)/python -m benchmarks.shapes
	$(BIN)/python -m benchmarks.crawl
	$(BIN)/python -m benchmarks.stepper
	$(BIN)/python -m benchmarks.playground
	$(BIN)/python -m benchmarks.examples
	$(BIN)/python -m benchmarks.labelled_families
	$(BIN)/python -m benchmarks.reading

# Measure `jsoup-nb check` on whole projects. It needs Debian's python3-doc, or SITE=another/folder.
bench-projects: .venv/.bench .venv/.templates .venv/peers/node_modules/.bin/html-validate
	$(BIN)/python -m benchmarks.projects --html-validate $(lastword $^) $(if $(SITE),--site "$(SITE)")

.venv/peers/node_modules/.bin/html-validate: | programs
	npm install --silent --no-audit --no-fund --prefix .venv/peers html-validate@9

# Measure the diagnosis on other people's templates and mistakes.
bench-diagnosis: .venv/.dev .venv/.templates
	$(BIN)/python -m benchmarks.templates
	$(BIN)/python -m benchmarks.mistakes
	$(BIN)/python -m benchmarks.diagnosis_speed
	$(BIN)/python -m benchmarks.reducing

bench-recording: .venv/.dev .venv/.templates
	$(BIN)/python -m benchmarks.recording

screenshot: .venv/.dev | programs
	$(BIN)/python -m scripts.screenshot

# Install a wheel, and the last commit by its git URL, into empty environments, and try them there.
installs:
	$(PYTHON) scripts/check_installs.py $(or $(PYTHONS),$(PYTHON))

# Run each release's lessons, as they were then, on today's package.
RELEASES ?= 9ca8163 83ee36b
released-lessons: .venv/.dev
	set -e; for release in $(RELEASES); do \
	  folder=.venv/released/$$release; rm -rf $$folder; mkdir -p $$folder; \
	  git archive $$release:notebooks | tar -x -C $$folder; \
	  $(BIN)/python scripts/run_notebooks.py $$folder/*.ipynb; \
	done

# Try the widgets in Notebook 7, Voilà, marimo and Firefox, and in Notebook 6 with Colab's ipython and ipywidgets.
FRONT_ENDS ?= .venv/front-ends
front-ends: .venv/.dev $(FRONT_ENDS)/current/.installed $(FRONT_ENDS)/colab/.installed
	@scripts/need chromium:chromium firefox-esr:firefox-esr
	FRONT_ENDS=$(FRONT_ENDS) $(BIN)/pytest tests/browser/front_ends.py

$(FRONT_ENDS)/current/.installed: PACKAGES = 'notebook>=7' voila marimo
$(FRONT_ENDS)/colab/.installed: PACKAGES = ipython==7.34.0 ipywidgets==7.7.1 ipykernel==6.17.1 notebook==6.5.7
$(FRONT_ENDS)/%/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --editable . $(PACKAGES)
	@touch $@

check: check-python check-javascript

check-python: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

check-javascript: node_modules/.installed
	npm run --silent check

format: .venv/.dev node_modules/.installed
	$(BIN)/ruff format
	npm run --silent format

# Look for faults with made-up input. SECONDS_EACH is the time that atheris gets for each parser.
DOCUMENTS ?= 100000
ROUND_TRIPS ?= 20000
LOADED_PAGES ?= 6000
SECONDS_EACH ?= 120
TEMPLATES ?= 500
SEED ?= 0
fuzz: .venv/.fuzz .venv/engines/node_modules
	@scripts/need go:golang-go php:php-cli :php-twig :ruby-erubi :ruby-liquid
	NODE_PATH=$(lastword $^) $(BIN)/python -m fuzz.templates --templates $(TEMPLATES) --seed $(SEED)
	$(BIN)/python -m fuzz.chromium --documents $(DOCUMENTS) --seed $(SEED)
	$(BIN)/python -m fuzz.round_trips --documents $(ROUND_TRIPS) --seed $(SEED)
	$(BIN)/python -m fuzz.shadow_roots --documents $(LOADED_PAGES) --seed $(SEED)
	$(BIN)/python -m fuzz.guided html --seconds $(SECONDS_EACH) --seed $(SEED)
	$(BIN)/python -m fuzz.guided xml --seconds $(SECONDS_EACH) --seed $(SEED)
	$(BIN)/python -m fuzz.guided selectors --seconds $(SECONDS_EACH) --seed $(SEED)

.venv/engines/node_modules: | programs
	npm install --silent --no-audit --no-fund --prefix .venv/engines ejs handlebars nunjucks

programs:
	@scripts/need chromium:chromium dot:graphviz npm:npm redis-server:redis-server

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "jsoup_nb needs Python 3.11 or later; name one with PYTHON=...")'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

# The first `make lab` takes minutes, so there pip shows its progress.
QUIET = --quiet
.venv/.lab: QUIET =
.venv/.lab .venv/.site .venv/.dev .venv/.bench .venv/.fuzz .venv/.templates: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install $(QUIET) --no-compile --editable '.[$*]'
	@touch $@

node_modules/.installed: package.json | programs
	npm install --silent --no-audit --no-fund
	@touch $@
