#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests.
#   --full    adds all the real scans, the packages, the sanitizers and the fuzzers.
#   --fresh   instead runs the README's commands in bare trees of Debian 12 and 13, or of one. It is slow: run it
#             when dependencies change.
# usage: scripts/test.sh [--full | --fresh [12|13]]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
case "$*" in
  "" | --full) ;;
  --fresh) scripts/fresh.sh 12 && exec scripts/fresh.sh 13 || exit ;;
  "--fresh 12" | "--fresh 13") exec scripts/fresh.sh "$2" ;;
  *) echo "usage: scripts/test.sh [--full | --fresh [12|13]]" >&2 && exit 2 ;;
esac
export CCACHE_BASEDIR=$PWD
run_tests() { ctest --test-dir "$1" -j "$(nproc)" --output-on-failure --no-tests=error; }

scripts/setup.sh build web test node
# The scorers' packages are large, and of no use without the real scans.
[[ ! -d ${GROUNDWORK_SHARED:-../shared}/data/corpus ]] || scripts/setup.sh quality
scripts/build.sh --tests
run_tests build
[[ ${1:-} == --full ]] || exit 0

tests/quality/quality.py || (($? == 77))
# In this frame the ground lies just under a layer of the field's leaves.
tests/quality/quality.py campsite --frame 6 || (($? == 77))
scripts/setup.sh package
tests/install/deb.sh build
tests/install/fetch.sh
sanitized=(-S . -G Ninja -DCMAKE_BUILD_TYPE=None '-DCMAKE_CXX_FLAGS=-O1 -g1')
cmake -B build-sanitize "${sanitized[@]}" -DGROUNDWORK_SANITIZE=address,undefined
cmake --build build-sanitize -j "$(nproc)"
LSAN_OPTIONS=suppressions=$PWD/tests/leaks.supp:print_suppressions=0 run_tests build-sanitize
# The streamer's tests alone: the rest use libraries whose locks ThreadSanitizer can't see.
cmake -B build-threads "${sanitized[@]}" -DGROUNDWORK_SANITIZE=thread
cmake --build build-threads -j "$(nproc)" --target streaming_tests
build-threads/tests/bin/streaming_tests
scripts/fuzz.sh 10
