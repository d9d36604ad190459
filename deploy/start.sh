#!/bin/sh
# The image's command. Render says which address it has given, so nobody need type it there.
export PIRAMIDES_PUBLIC_URL="${PIRAMIDES_PUBLIC_URL:-${RENDER_EXTERNAL_URL:-}}"
# With exec, the signal to stop reaches the server itself.
exec piramides serve
