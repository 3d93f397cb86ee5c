PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

.PHONY: demo test acceptance hardware lock home-assistant lint settings-reference picture

demo: $(VENV)/.installed
	$(BIN)/depthcount demo $(ARGS)

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

acceptance: $(VENV)/.installed-dev
	$(BIN)/pytest -m acceptance $(ARGS)

hardware: $(VENV)/.installed-dev $(VENV)/.installed-box
	$(BIN)/pytest -m hardware --capture=no $(ARGS)

# Keeps the versions that are locked; ARGS=--upgrade takes the newest.
lock: | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile --quiet pyproject.toml --extra box --group build --universal \
	    --python-version 3.11 --generate-hashes --no-annotate --custom-compile-command 'make lock' \
	    --output-file deploy/requirements.lock $(ARGS)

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

# The README's picture of the demo. Needs Chromium.
picture: $(VENV)/.installed-dev
	$(BIN)/python tests/readme_picture.py docs/page.png

$(BIN)/pip:
	sh deploy/make-venv $(PYTHON) $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@

# The Kinect's and systemd's bindings, which need a compiler: see docs/install.md.
$(VENV)/.installed-box: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[box]'
	touch $@
