#!/usr/bin/env bash
# An install from a git URL plays a game and serves the page, from outside the checkout.
# check_image.sh does the same for a wheel of the checkout.
set -euo pipefail
checkout="$(cd "$(dirname "$0")/.." && pwd)"
uv="$(python3 "$checkout/scripts/find_uv.py")"
outside="$(mktemp -d)"
trap 'rm -rf "$outside"' EXIT
cd "$outside"

"$uv" venv --quiet --python python3 venv
"$uv" pip install --quiet --python venv --constraint "$checkout/requirements.txt" "git+file://$checkout"
venv/bin/piramides play bot:normal bot:easy --lang en --seed 1 --save game.json | grep " wins "
venv/bin/python "$checkout/scripts/check_page.py"
