# Each target first installs whatever it lacks; see scripts/setup.sh.
TOOLS := . scripts/env.sh &&
PYTHON := $(TOOLS) PATH="$$POINT_ATTENTION_TOOLS/python/bin:$$PATH" &&
RUN := $(TOOLS) node --import tsx

.PHONY: dist serve generate wheel test test-hosts bench lint

dist:
	@bash scripts/setup.sh build
	@$(RUN) scripts/build.ts

serve: dist
	@$(RUN) scripts/serve.ts

# Rewrites what is generated from src/settings: the reference's tables, and the settings' types.
generate:
	@bash scripts/setup.sh build
	$(TOOLS) GENERATE=1 cargo test --locked --lib settings::generated

# The Python package, in python/dist.
wheel: dist
	@bash scripts/setup.sh python
	$(PYTHON) pip wheel --quiet --no-deps --wheel-dir python/dist ./python

test: dist
	@bash scripts/setup.sh test
	$(TOOLS) cargo test --locked
	$(TOOLS) wasm-pack test --node
	$(TOOLS) wasm-pack test --headless --chrome
	$(TOOLS) npx playwright test --config tests/browser --project page

# Real course-note sites, other browsers, and the npm, Cargo and Python packages.
test-hosts: wheel
	@bash scripts/setup.sh test hosts torch
	$(TOOLS) npx playwright test --config tests/browser --project hosts

# PARTS may name some of: kernel frames phone start training race saved
bench: wheel
	@bash scripts/setup.sh test bench torch
	@$(RUN) scripts/bench/run.ts $(PARTS)

# The type checker needs the bindings that the build generates, and the peers' types.
lint: dist
	@bash scripts/setup.sh lint bench torch
	$(TOOLS) cargo fmt --check
	$(TOOLS) cargo clippy --locked --all-targets -- -D warnings
	$(TOOLS) cargo clippy --locked --all-targets --target wasm32-unknown-unknown -- -D warnings
	$(TOOLS) cargo clippy --locked --no-default-features -- -D warnings
	$(TOOLS) rustfmt --check --edition 2024 tests/fuzz/read.rs
	$(TOOLS) npx biome ci --error-on-warnings --colors=off
	$(TOOLS) npx tsc
	shellcheck -x scripts/*.sh .ci/run
	$(TOOLS) actionlint
	$(PYTHON) ruff check --no-cache python scripts tests www
	$(PYTHON) ruff format --no-cache --check --line-length 100 python scripts tests www
	$(PYTHON) mypy --strict --cache-dir /dev/null python/hatch_build.py tests/fixtures www/page/numpy
	$(TOOLS) "$$POINT_ATTENTION_TOOLS/torch/bin/mypy" --strict --cache-dir target/mypy \
		--untyped-calls-exclude torch --untyped-calls-exclude transformers python/src scripts/bench/pages.py
