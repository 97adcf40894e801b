BIN := .venv/bin
READY := .venv/.ready

.PHONY: serve build test lint bench pins browser

serve: $(READY)
	$(BIN)/mkdocs serve

build: $(READY)
	$(BIN)/mkdocs build --strict

test: $(READY) browser
	$(BIN)/pytest -n auto --dist worksteal

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/jigen-site lint
	$(BIN)/mypy

bench: $(READY) browser
	$(BIN)/python benchmarks/library.py
	$(BIN)/python benchmarks/build.py
	$(BIN)/python benchmarks/reader.py

pins: $(READY)
	$(BIN)/uv pip compile pyproject.toml --extra site --extra dev --universal --python-version 3.12 \
		--no-header --no-annotate --quiet -o requirements.txt

browser: $(READY)
	@sh scripts/browser.sh

$(READY): pyproject.toml requirements.txt
	@sh scripts/setup.sh
	@touch $@
