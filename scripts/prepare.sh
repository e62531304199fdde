#!/bin/sh
# npm runs this when it installs from a git URL, and then takes the built apps. pnpm runs it too, after each
# install in a checkout, and there it has nothing to do.
set -eu
case "${npm_config_user_agent:-}" in pnpm/*) exit ;; esac
. "$(dirname "$0")/toolchain.sh"

# npm passes --global on to its scripts, and with that npx cannot fetch a pnpm that it lacks.
unset npm_config_global npm_config_location

pnpm exec turbo run build --output-logs=errors-only
