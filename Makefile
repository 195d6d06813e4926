PYTHON ?= python3
BIN := .venv/bin

.PHONY: serve test quick snapshots catalogues check bundle bench docs vendor test-lowest

serve: .venv/run.stamp  ## Serve the lesson on this machine. Pass options as: make serve ARGS="--port 8000"
	$(BIN)/rocviz serve $(ARGS)

test: check  ## Every check, then every test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS)

quick: .venv/test.stamp  ## The tests that need no browser
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not browser" $(ARGS)

snapshots: .venv/test.stamp node_modules/.stamp  ## Write tests/snapshots again, after a figure's picture was meant to change
	$(BIN)/python -m tests.browser.snapshots

catalogues: .venv/test.stamp  ## Bring src/rocviz/languages up to date, after a change to any words, and list what to translate
	$(BIN)/python -m tests.languages.refresh

check: .venv/test.stamp node_modules/.stamp  ## The linters and the type checkers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

bundle: node_modules/.stamp  ## Rebuild src/rocviz/browser/dist, after any change to the JavaScript
	npm run --silent bundle

test-lowest: .venv/test.stamp node_modules/.stamp  ## The tests, on the oldest dependencies that pyproject.toml allows
	$(BIN)/uv venv --clear --python $(BIN)/python .venv/lowest
	$(BIN)/uv pip compile --quiet --resolution lowest-direct --no-annotate pyproject.toml -o .venv/lowest/pins.txt
	$(BIN)/uv pip install --python .venv/lowest --constraints .venv/lowest/pins.txt -e ".[test]"
	.venv/lowest/bin/pytest --numprocesses 2 --dist worksteal $(ARGS)

bench: .venv/bench.stamp node_modules/.stamp  ## The benchmarks, in under ten minutes. All of them, at length: make bench LONG=1
	for each in drag opening endurance pictures; do $(BIN)/python -m benchmarks.$$each $(if $(LONG),--long) || exit; done
	$(BIN)/python -m benchmarks.analysis
	$(BIN)/python -m benchmarks.intervals
	$(BIN)/python -m benchmarks.experiment
	$(if $(LONG),$(BIN)/python -m benchmarks.classroom)

docs: .venv/test.stamp node_modules/.stamp  ## Write docs/figures.md and the README's pictures again
	$(BIN)/python -m docs.make_reference
	$(BIN)/python -m docs.make_pictures

vendor: .venv/test.stamp node_modules/.stamp  ## Rebuild src/rocviz/browser/vendor
	cd vendor && npm install --no-audit --no-fund && node scripts.js && ../$(BIN)/python fonts.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "rocviz needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/%.stamp: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e ".[$*]"
	touch $@

node_modules/.stamp: package.json .ci/tools | .venv/test.stamp
	bash .ci/tools
	npm install --no-audit --no-fund
	touch $@
