#!/usr/bin/env bash
# With no container engine: lint the hosting files, take the image's steps, and run the result.
# Run `make site test` first. With --build-site it builds a site of its own, as the Dockerfile does.
set -euo pipefail
cd "$(dirname "$0")/.."
uv="$(python3 scripts/find_uv.py)"
site=("$PWD/site")
[ "${1:-}" != --build-site ] || site=()

# It stands for the image's file system, so the image's user must be able to enter it.
root="$(mktemp -d /tmp/piramides-image.XXXXXX)"
trap 'rm -rf "$root"' EXIT
chmod 755 "$root"
python="$(sed -n 's/^FROM python:\([0-9.]*\).*/\1/p' Dockerfile | uniq)"
(umask 022 && micromamba create -y -q --always-copy -p "$root/base" -c conda-forge \
    "python=$python" caddy docker-compose shellcheck)
programs="$root/base/bin"

"$programs/shellcheck" .ci/run deploy/*.sh scripts/*.sh
# It has BuildKit's checks and hadolint's. Its own are about style, and its slow ones ask a registry.
"$uv" tool run --quiet --from tally-cli==0.45.0 tally lint --slow-checks off --context . \
    --ignore 'tally/*' Dockerfile
"$programs/caddy" fmt --diff deploy/Caddyfile >/dev/null
ORIGIN=https://example.org XDG_DATA_HOME="$root/caddy" "$programs/caddy" validate --config deploy/Caddyfile

# The build sees only what .dockerignore lets in.
mkdir "$root/source"
sed -n 's/^!//p' .dockerignore | tar -c --exclude __pycache__ --files-from - | tar -x -C "$root/source"
PATH="$(dirname "$uv"):$PATH" PYTHON="$programs/python" \
    "$root/source/deploy/build.sh" "$root/opt/piramides" "${site[@]}"
rm -rf "$root/source"

PIRAMIDES_TEST_IMAGE="$root" "${VENV:-.venv}/bin/pytest" tests/server/image_checks.py
