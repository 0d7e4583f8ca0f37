# Every target sets up .venv first. It needs only Python 3.11 or later, and make.
PYTHON ?= python3
BIN := .venv/bin
READY := .venv/ready

.PHONY: check test lint wheel-test figures

check: $(READY)  ## Give every claim of the paper its verdict.
	$(BIN)/pytest paper_checks

test: $(READY)  ## Run all the tests, the claims and the docs' examples.
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

wheel-test: $(READY)  ## Install the wheel in a clean environment and use it from an empty folder.
	bash .ci/wheel-test

figures: $(READY)  ## Draw the gallery again.
	$(BIN)/rho-estimator figures --out figures

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
