#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. --full adds the packages, the sanitizers and the fuzzers.
# usage: scripts/test.sh [--full]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
if [[ $# -gt 1 || ${1:---full} != --full ]]; then
  echo "usage: scripts/test.sh [--full]" >&2
  exit 2
fi
scripts/setup.sh build test node
# Paths within the checkout count as relative, so that another copy of it finds its objects in the cache.
export CCACHE_BASEDIR=$PWD

# build_and_test FOLDER CMAKE_FLAG...
build_and_test() {
  cmake -S . -B "$1" -G Ninja -DGROUNDWORK_TESTS=ON "${@:2}"
  cmake --build "$1" -j "$(nproc)"
  ctest --test-dir "$1" -j "$(nproc)" --output-on-failure --no-tests=error
}

build_and_test build -DGROUNDWORK_WERROR=ON
if [[ ${1:-} == --full ]]; then
  scripts/setup.sh package
  tests/install/deb.sh build
  tests/install/fetch.sh
  build_and_test build-sanitize -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS='-O1 -g1' -DGROUNDWORK_SANITIZE=address,undefined
  # The streamer's tests alone: the rest use libraries whose locks ThreadSanitizer can't see.
  cmake -S . -B build-threads -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS='-O1 -g1' -DGROUNDWORK_SANITIZE=thread
  cmake --build build-threads -j "$(nproc)" --target streaming_tests
  build-threads/tests/bin/streaming_tests
  scripts/fuzz.sh 10
fi
