#!/usr/bin/env bash
# The quick tests, on the lowest versions that pyproject.toml allows and on the newest Python.
set -euo pipefail
cd "$(dirname "$0")/.."
uv="$(python3 scripts/find_uv.py)"
newest=3.14

lowest=.tools/lowest
"$uv" venv --quiet --clear --python python3 "$lowest"
# Only the product's own dependencies are held down. The test tools fit round them.
"$uv" pip compile --quiet --python "$lowest" --resolution lowest-direct --no-deps --all-extras \
    --output-file "$lowest/floors.txt" pyproject.toml >/dev/null
"$uv" pip install --quiet --python "$lowest" --constraint "$lowest/floors.txt" -e . \
    --all-extras --requirements pyproject.toml --group test
touch "$lowest/.play" "$lowest/.test"
make test VENV="$lowest"

python="$PWD/.tools/python-$newest"
[ -d "$python" ] || micromamba create -y -q -p "$python" -c conda-forge "python=$newest"
make test VENV=.tools/newest PYTHON="$python/bin/python"
