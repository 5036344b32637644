PYTHON ?= python$(shell cat .python-version)
BIN = .venv/bin
DATA ?= data

.PHONY: install demo test benchmark requirements messages

install: .venv/installed

.venv/installed: requirements.txt requirements-dev.txt pyproject.toml .python-version
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@

demo: install
	$(BIN)/eventsense demo

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

# See docs/performance.md for the data folder and the rivals' packages.
benchmark: install
	$(BIN)/python -m benchmarks $(DATA)

# Needs uv.
requirements:
	uv pip compile --quiet --universal --upgrade --no-header --no-annotate pyproject.toml -o requirements.txt
	uv pip compile --quiet --universal --upgrade --no-header --no-annotate pyproject.toml --extra dev \
		--constraint requirements.txt -o requirements-dev.txt

# Needs gettext. Translate in eventsense_site/locale/el, then run it again.
messages: install
	$(BIN)/eventsense makemessages --locale el --no-location --no-obsolete --no-wrap --extension html,txt,py --ignore tests
	$(BIN)/eventsense compilemessages --ignore .venv
