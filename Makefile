PYTHON ?= python3
# pytest's own arguments, such as: make test ARGS="tests/table -x"
ARGS ?= -n auto --dist loadfile

.PHONY: demo test check test-browsers test-old-opencv test-windows test-simulated-pi test-arm64 system-packages

demo: .venv/demo-ready
	.venv/bin/companion demo

test: .venv/dev-ready system-packages
	.venv/bin/pytest $(ARGS)

check: .venv/dev-ready node_modules/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	node_modules/.bin/eslint
	node_modules/.bin/tsc

# The reader and tracker on what Raspberry Pi OS Bookworm has. These wheels need Python 3.11.
test-old-opencv: .venv-old/ready
	.venv-old/bin/pytest tests/vision/test_reader*.py tests/vision/test_pictures.py \
		tests/vision/test_tracker_hands.py tests/models/test_real_photos.py

# A game in real Firefox and WebKit, over plain HTTP.
test-browsers: .venv/dev-ready
	@sh .ci/system-packages firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver xvfb-run:xvfb xauth:xauth
	xvfb-run --auto-servernum .venv/bin/python -m tests.web.other_browsers

# Needs wine and micromamba: see docs/laptops.md.
test-windows: .venv/dev-ready
	tests/windows/under-wine.sh

# These two need root: see docs/install.md. PARTS picks from the trial, such as: PARTS="film wifi"
test-simulated-pi: .venv/dev-ready
	tests/simulated_pi/run.sh $(PARTS)

test-arm64:
	tests/simulated_pi/arm64.sh

system-packages:
	@sh .ci/system-packages

.venv/bin/python:
	$(PYTHON) -m venv .venv

.venv/demo-ready: pyproject.toml | .venv/bin/python
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv/dev-ready: pyproject.toml | .venv/bin/python
	.venv/bin/pip install --quiet --editable '.[dev]'
	touch $@

node_modules/ready: package-lock.json
	@command -v npm >/dev/null || sh .ci/system-packages npm:npm
	npm ci --no-audit --no-fund --ignore-scripts
	touch $@

.venv-old/ready: pyproject.toml
	$(PYTHON) -m venv .venv-old
	.venv-old/bin/pip install --quiet --editable . pytest hypothesis numpy==1.24.2 opencv-python-headless==4.6.0.66
	touch $@
