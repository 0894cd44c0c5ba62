#!/usr/bin/env bash
# Configures build/ and builds the named targets, or all. The other scripts build through this one, with the same
# compiler flags, so that none makes another compile anything twice.
# usage: scripts/build.sh [--tests] [TARGET...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# Paths within the checkout count as relative, so that another copy of it finds its objects in the cache.
export CCACHE_BASEDIR=$PWD

flags=()
if [[ ${1:-} == --tests ]]; then
  flags=(-DGROUNDWORK_TESTS=ON -DGROUNDWORK_WERROR=ON)
  shift
elif [[ ! -f build/build.ninja ]]; then
  flags=(-DGROUNDWORK_TESTS=OFF)
  # Only on the releases that we test is a warning known to be a fault.
  ! grep -qsE '^1[23]\.' /etc/debian_version || flags+=(-DGROUNDWORK_WERROR=ON)
fi
((${#flags[@]} == 0)) || cmake -S . -B build -G Ninja --log-level=WARNING "${flags[@]}"
cmake --build build -j "$(nproc)" --target "${@:-all}"
