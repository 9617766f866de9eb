PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
# Debian keeps nginx there.
export PATH := $(PATH):/usr/sbin

.PHONY: run test lint bench evaluate zips requirements

run: .venv/serving
	@$(BIN)/baitlens serve

test: lint
	@tests/need-programs redis-server chromium firefox-esr nginx openssl
	npm --prefix tests test
	$(BIN)/pytest

lint: .venv/checking tests/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	npm --prefix tests run lint
	npm --prefix tests run types

evaluate: .venv/checking
	$(BIN)/python -m model_export evaluate --data $(DATA)

bench: .venv/checking
	$(BIN)/python -m model_export benchmark --data $(DATA)

zips: .venv/serving
	@$(BIN)/baitlens extension --zip dist

requirements: .venv/checking
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Baitlens needs Python 3.11 or later. Name one with: make PYTHON=python3.11"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/serving: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint requirements.txt --editable .
	@touch $@

.venv/checking: pyproject.toml requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --requirement requirements.txt --editable .
	@touch $@

tests/node_modules/.package-lock.json: tests/package-lock.json
	@tests/need-programs npm
	npm --prefix tests ci
