#!/usr/bin/env bash
# A wheel, and an install from a git URL, each play a game and serve the page from outside the checkout.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
uv="$(python3 "$checkout/scripts/find_uv.py")"
outside="$(mktemp -d)"
trap 'rm -rf "$outside"' EXIT
cd "$outside"

"$uv" build --quiet --wheel --out-dir wheel "$checkout"
for source in wheel/*.whl "git+file://$checkout"; do
    rm -rf venv game.json
    "$uv" venv --quiet --python python3 venv
    "$uv" pip install --quiet --python venv --constraint "$checkout/requirements.txt" "$source"
    venv/bin/piramides play bot:normal bot:easy --lang en --seed 1 --save game.json | grep " wins "
    venv/bin/python "$checkout/scripts/check_page.py"
done
