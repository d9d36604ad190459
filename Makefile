PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
# Sets $uv for the rest of a recipe's line, and fetches it first if need be.
WITH_UV = uv="$$($(PYTHON) scripts/find_uv.py)" &&
INSTALL = $(WITH_UV) "$$uv" pip install --quiet --python $(VENV) --constraint requirements.txt -e .
# Tests start Python many times. With no bytecode kept, each start would compile every library.
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

.PHONY: play test test-slow lint types kernel puzzles preview site screenshots bench pins

play: $(VENV)/.play
	@$(BIN)/piramides $(ARGS)

test: $(VENV)/.test
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(VENV)/.test site
	$(PYTEST) -m slow $(ARGS)

lint: $(VENV)/.lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	$(BIN)/python scripts/page_types.py --check

types: $(VENV)/.play node_modules/.package-lock.json
	$(BIN)/python scripts/page_types.py

kernel: $(VENV)/.lint
	$(BIN)/python scripts/build_kernel.py

puzzles: $(VENV)/.play
	$(BIN)/python scripts/make_puzzles.py

preview: $(VENV)/.site
	$(BIN)/python scripts/make_preview.py

site: $(VENV)/.site node_modules/.package-lock.json
	$(BIN)/python -m scripts.offline_site

screenshots: $(VENV)/.test
	$(BIN)/python -m scripts.screenshots $(ARGS)

bench: $(VENV)/.lint
	$(BIN)/python -m benchmarks.$(NAME) $(ARGS)

# Rewrites requirements.txt after a change to the dependencies. ARGS=--upgrade moves every pin.
pins:
	$(WITH_UV) "$$uv" pip compile --quiet --universal --python-version 3.11 --no-header \
		--no-annotate --all-extras --group test --group lint --group bench --group kernel --group site \
		--output-file requirements.txt pyproject.toml $(ARGS)

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(VENV)/pyvenv.cfg:
	@$(WITH_UV) "$$uv" venv --quiet --python $(PYTHON) $(VENV)

$(VENV)/.play: pyproject.toml requirements.txt $(VENV)/pyvenv.cfg
	@echo "Installing Pirámides into $(VENV)"
	@$(INSTALL)
	@touch $@

$(VENV)/.test: $(VENV)/.play
	@$(INSTALL) --all-extras --requirements pyproject.toml --group test
	@touch $@

$(VENV)/.site: $(VENV)/.play
	@$(INSTALL) --group site
	@touch $@

$(VENV)/.lint: $(VENV)/.test $(VENV)/.site
	@$(INSTALL) --group lint --group bench --group kernel
	@touch $@
