#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, under AddressSanitizer and UndefinedBehaviorSanitizer: all the targets in
# tests/fuzz, or the named ones, each for SECONDS. The corpus, logs and findings stay in build-fuzz/runs/TARGET.
# To replay a finding: build-fuzz/bin/fuzz-parsers --target=TARGET FILE
# usage: scripts/fuzz.sh [SECONDS [TARGET...]]      (default: 300)
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
seconds=${1:-300}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: scripts/fuzz.sh [SECONDS [TARGET...]]" >&2
  exit 2
fi
scripts/setup.sh build test fuzz
cmake -S . -B build-fuzz -G Ninja -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS='-O1 -gline-tables-only' -DGROUNDWORK_SANITIZE=address,undefined,fuzzer-no-link >/dev/null
cmake --build build-fuzz -j "$(nproc)" --target fuzz-parsers

targets=("${@:2}")
((${#targets[@]} > 0)) || mapfile -t targets < <(build-fuzz/bin/fuzz-parsers --list)
status=0
for target in "${targets[@]}"; do
  run=build-fuzz/runs/$target
  mkdir -p "$run/corpus"
  if UBSAN_OPTIONS=print_stacktrace=1 build-fuzz/bin/fuzz-parsers "--target=$target" "--seeds=$run/corpus" \
    "-max_total_time=$seconds" -timeout=30 -max_len=16384 "-artifact_prefix=$run/" "$run/corpus" >"$run/log" 2>&1; then
    echo "$target: $(grep '^Done' "$run/log")"
  else
    tail -n 60 "$run/log"
    echo "$target: FAILED; see $run/log"
    status=1
  fi
done
exit "$status"
