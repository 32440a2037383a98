PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
REPORT := $(BIN)/pcaexplain report

.PHONY: demo test lint clean

demo: $(VENV)/installed
	mkdir -p demo
	$(REPORT) examples/four-points.csv -o demo/four-points.html -o demo/four-points.pdf
	$(REPORT) examples/three-variables.csv -o demo/three-variables.html -o demo/three-variables.pdf
	$(REPORT) examples/covariance.txt --matrix -o demo/covariance.html -o demo/covariance.pdf
	$(REPORT) examples/wine.csv --scale --variance 85% -o demo/wine.html -o demo/wine.pdf

test: $(VENV)/installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

clean:
	rm -rf $(VENV) demo build dist

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@ $(VENV)/installed
