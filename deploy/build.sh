#!/usr/bin/env bash
# All the steps of the image: fill a new folder with the program, its site and the scripts that run it.
# Usage: deploy/build.sh FOLDER [SITE], where SITE is one that `make site` has already built.
set -euo pipefail
target="$(realpath -m "${1:?Name the folder to fill.}")"
site="${2:+$(realpath "$2")}"
cd "$(dirname "$0")/.."

[ -n "$site" ] || make site
uv="$(python3 scripts/find_uv.py)"
"$uv" venv --quiet --python "${PYTHON:-python3}" "$target"
# The server cannot write bytecode here, and would otherwise compile its libraries at every start.
"$uv" pip install --quiet --python "$target" --link-mode copy --compile-bytecode \
    --constraint requirements.txt ".[metrics,postgres]"
cp -R "${site:-site}" "$target/site"
cp deploy/health.py deploy/start.sh "$target"
# Whatever the checkout's permissions were, the server's user can read it all and change nothing.
chmod -R a+rX,go-w "$target"
