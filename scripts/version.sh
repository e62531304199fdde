#!/bin/sh
# Sets the next version from the changesets, and moves their text to the top of CHANGELOG.md, to be edited there.
set -eu
. "$(dirname "$0")/toolchain.sh"
cd "$root"

if ! ls .changeset/*.md >/dev/null 2>&1; then
  echo "There is nothing to release. Describe a change with 'npm run changeset' first." >&2
  exit 1
fi

# A changeset's text follows its front matter.
notes=$(for file in .changeset/*.md; do sed '1,/^---$/d' "$file"; done)
pnpm exec changeset version

# Changesets leaves out the root, which is the package that an install from git gives.
version=$(node --print "require('./apps/aggregator/package.json').version")
npm pkg set "version=$version"

earlier=$(sed 1d CHANGELOG.md)
printf '# Changelog\n\n## %s\n%s\n%s\n' "$version" "$notes" "$earlier" >CHANGELOG.md
