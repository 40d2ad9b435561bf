#!/bin/bash
# Installs the program in a Windows Python under wine, as the README does on Windows, and runs trial.py on it.
# Needs wine, micromamba and the network. Run it with `make test-windows`; any arguments go to pytest.
set -euo pipefail

cd "$(dirname "$0")/../.."
work=$PWD/.venv-windows
export WINEPREFIX=$work/wine WINEDEBUG=-all

for program in wine micromamba; do
    command -v $program >/dev/null || { echo "This needs $program." >&2 && exit 1; }
done

# wine's Python cannot start on every kind of standard stream, so it gets pipes.
windows() { true | wine "$@" 2>&1 | cat; }

if [[ ! -e $work/ready ]]; then
    rm -rf "$work"
    micromamba create --yes --quiet --prefix "$work/python" --platform win-64 --channel conda-forge python=3.11
    windows winecfg -v win10
    windows "$work/python/python.exe" -m venv "$work/venv"
    touch "$work/ready"
fi

mapfile -t requirements < <(.venv/bin/python -c '
import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))
print(*project["project"]["dependencies"], *project["build-system"]["requires"], sep="\n")')
# Later numpy does not run under wine 8.
.venv/bin/pip download --quiet --dest "$work/wheels" --platform win_amd64 --python-version 3.11 \
    --only-binary :all: "${requirements[@]}" 'numpy<2.2'

# pip builds in place, so it gets a copy.
rm -rf "$work/source"
mkdir "$work/source"
cp -r pyproject.toml README.md LICENSE NOTICE companion "$work/source"
(cd "$work/source" && windows ../venv/Scripts/pip.exe install --quiet --no-index --find-links ../wheels .)

COMPANION_EXE=$work/venv/Scripts/companion.exe .venv/bin/pytest tests/windows/trial.py "$@"
