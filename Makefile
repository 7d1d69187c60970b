PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo serve test test-all check

demo: $(VENV)/installed  ## Serve a made-up club. Options: make demo ARGS="--port 8001"
	$(BIN)/python manage.py serve --demo $(ARGS)

serve: $(VENV)/installed  ## Serve your own club
	$(BIN)/python manage.py serve $(ARGS)

test: $(VENV)/installed-test  ## The quick tests, which need nothing but Python
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-all: $(VENV)/installed-test  ## Also those that need Chromium, PostgreSQL and Redis
	$(BIN)/python -m pytest -n 2 -m "" $(ARGS)

check: $(VENV)/installed-test $(VENV)/installed-lint  ## Style, types, import layers and missing migrations
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	KIBITZ_HOME=$(VENV)/home $(BIN)/python manage.py makemigrations --check --dry-run

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

$(VENV)/installed-%: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("Kibitz needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)
