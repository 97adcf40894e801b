#!/bin/sh
# Creates .venv with the pinned packages. uv finds or fetches a Python that is new enough.
set -eu
fail() { echo "$1" >&2; exit 1; }

node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null ||
  fail "Node.js 20 or newer is needed to typeset the mathematics; install it and run make again."

uv=$(command -v uv || command -v .venv/bin/uv) || {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  # From another folder, where pyenv does not look for the version in .python-version.
  (cd "$scratch" && python3 -m venv . >/dev/null 2>&1) ||
    fail "Python 3 with its venv module (or uv) is needed; install it and run make again."
  "$scratch/bin/pip" install --quiet uv || fail "Could not download uv; check the network and run make again."
  uv=$scratch/bin/uv
}

.venv/bin/python -c 'import sys; sys.exit(sys.version_info < (3, 12))' 2>/dev/null ||
  "$uv" venv --quiet --clear --no-python-downloads 2>/dev/null ||
  "$uv" venv --quiet --clear --python '>=3.12' 2>/dev/null ||
  fail "Python 3.12 or newer is needed and could not be downloaded; install it and run make again."

echo "Installing packages into .venv"
# Compiled now, or every process recompiles pandas where PYTHONDONTWRITEBYTECODE is set.
"$uv" pip install --quiet --python .venv --compile-bytecode --requirement requirements.txt --editable .
