#!/usr/bin/env bash
# Installs the missing Debian packages of the named groups in packages.txt.
# The groups `web` and `node` are the npm packages of the pages and of the tests, with Node.js if there is none.
# usage: scripts/setup.sh [build] [web] [test] [node] [fuzz] [package] [lint] [fresh] [quality] [bench]
#        (default: build web)
set -euo pipefail
list="$(dirname "${BASH_SOURCE[0]}")/packages.txt"
node_tools="$(dirname "${BASH_SOURCE[0]}")/../tests/node"
web="$(dirname "${BASH_SOURCE[0]}")/../web"
(($# > 0)) || set -- build web

wanted=()
for group in "$@"; do
  if [[ $group == node || $group == web ]]; then
    command -v npm >/dev/null || wanted+=(nodejs npm)
    continue
  fi
  if ! grep -qxF "[$group]" "$list"; then
    echo "setup.sh: no group '$group' in $list" >&2
    exit 2
  fi
  mapfile -t -O "${#wanted[@]}" wanted < <(awk -v group="[$group]" '/^\[/ { on = $0 == group; next } on && /^[a-z]/' "$list")
done

missing=()
if command -v dpkg-query >/dev/null; then
  for package in "${wanted[@]}"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
else
  echo "setup.sh: this is not Debian; going on as if you had installed the equivalents of: ${wanted[*]}" >&2
fi

if ((${#missing[@]} > 0)); then
  echo "Installing ${missing[*]}" >&2
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
fi

if [[ " $* " == *" node "* ]] && ! cmp -s "$node_tools/package.json" "$node_tools/node_modules/.installed"; then
  npm install --prefix "$node_tools" --no-package-lock --ignore-scripts --no-audit --no-fund >&2
  cp "$node_tools/package.json" "$node_tools/node_modules/.installed"
fi
if [[ " $* " == *" web "* ]] && ! cmp -s "$web/package-lock.json" "$web/node_modules/.installed"; then
  (cd "$web" && npm ci --ignore-scripts --no-audit --no-fund) >&2
  cp "$web/package-lock.json" "$web/node_modules/.installed"
fi
