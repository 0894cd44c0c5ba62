#!/usr/bin/env bash
# Runs clang-format, clang-tidy, shellcheck, ESLint and tsc on the named files, or on all. Needs a configured build/.
# usage: scripts/lint.sh [FILE...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scripts/setup.sh lint web

files=("$@")
((${#files[@]} > 0)) || mapfile -t files < <(find .ci lib samples scripts tests tools web -type f -not -path '*/node_modules/*' | sort)
matching() { printf '%s\n' "${files[@]}" | { grep -E "$1" || true; }; }

matching '\.(cpp|h)$' | xargs -r -d '\n' clang-format --dry-run -Werror
matching '\.sh$|^\.ci/run$' | xargs -r -d '\n' shellcheck
matching '\.(ts|m?js)$' | xargs -r -d '\n' web/node_modules/.bin/eslint --config web/eslint.config.mjs --max-warnings 0
[[ -z $(matching '\.ts$') ]] || web/node_modules/.bin/tsc -p web
matching '\.cpp$' | xargs -r -d '\n' -n 1 -P "${JOBS:-$(nproc)}" clang-tidy -p build --quiet 2> >(grep -v 'warnings generated' >&2)
echo "Lint: clean"
