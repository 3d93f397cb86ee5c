PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test acceptance home-assistant lint settings-reference

demo: $(VENV)/.installed
	$(BIN)/depthcount demo $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

acceptance: $(VENV)/.installed-dev
	$(BIN)/pytest -m acceptance $(ARGS)

home-assistant: .venv-home-assistant/.installed

.venv-home-assistant/.installed: tests/home_assistant/install
	tests/home_assistant/install "$(CURDIR)/$(@D)"
	touch $@

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

settings-reference: $(VENV)/.installed
	$(BIN)/python -m depthcount.config.reference docs/settings.md

$(BIN)/pip:
	sh deploy/make-venv $(PYTHON) $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# The Kinect's and systemd's bindings, which need a compiler: see docs/service.md.
$(VENV)/.installed-box: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[box]'
	touch $@
