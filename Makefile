# Every target sets up what it needs in .venv. Paths stay relative, so spaces in them are fine.
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null \
	&& echo $$python && break; done)
RUN := .venv/bin/python -m
WINE := </dev/null .ci/wine -m
WINE_TESTS ?= tests/test_systems.py tests/test_windows.py tests/test_limits.py
INSTALL := -m pip install --quiet --disable-pip-version-check --no-compile
# Quicker than leaving it to pip, which uses one core.
COMPILE := $(RUN) compileall -qq -j0 .venv/lib judge || true

.PHONY: judge verify test test-slow test-windows lint format bench screenshot clean

judge: .venv/installed  ## judge every solution, or one: make judge P=eight_queens
	@$(RUN) judge run $(P) $(ARGS)

verify: .venv/installed  ## check that the problems reject their known-wrong solutions
	@$(RUN) judge verify $(P) $(ARGS)

test: .venv/installed-dev
	$(RUN) pytest -n auto --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/installed-dev
	$(RUN) pytest -n auto --dist worksteal -m slow $(ARGS)

test-windows: .venv/installed  ## the puzzles and some tests, on Windows' Python under Wine
	$(WINE) judge run
	$(WINE) pytest --timeout 600 -n 2 $(WINE_TESTS) $(ARGS)

lint: .venv/installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) mypy --platform win32 --cache-dir .mypy_cache/win32 judge/execution/windows/*.py
	.venv/bin/lint-imports
	if command -v actionlint >/dev/null; then actionlint; fi

format: .venv/installed-dev
	$(RUN) ruff check --fix-only .
	$(RUN) ruff format .

bench: .venv/installed .venv/oj/installed
	$(RUN) benchmarks.speed --oj .venv/oj/bin/oj $(ARGS)

screenshot: .venv/installed
	$(RUN) benchmarks.screenshot docs/report.svg

clean:
	rm -rf .venv .hypothesis .import_linter_cache .mypy_cache .pytest_cache .ruff_cache

.venv/installed: pyproject.toml
	@test -n "$(PYTHON)" || { echo "prejudge needs Python 3.11 or newer" >&2; exit 2; }
	@echo "Setting up .venv (once)" >&2
	@test -x .venv/bin/pip || $(PYTHON) -m venv .venv >&2
	@.venv/bin/python $(INSTALL) --editable . >&2
	@$(COMPILE)
	@touch $@

.venv/installed-dev: .venv/installed
	.venv/bin/python $(INSTALL) --editable '.[dev]'
	@$(COMPILE)
	@touch $@

# oj gets an environment of its own. It imports distutils, which setuptools keeps alive.
.venv/oj/installed: | .venv/installed
	$(RUN) venv .venv/oj
	.venv/oj/bin/python $(INSTALL) online-judge-tools==11.5.1 setuptools
	$(RUN) compileall -qq -j0 .venv/oj/lib || true
	@touch $@

# The tests have its `verifyproblem` read our exports.
.venv/problemtools/installed: | .venv/installed
	$(RUN) venv .venv/problemtools
	.venv/problemtools/bin/python $(INSTALL) problemtools==1.20260907
	@touch $@
