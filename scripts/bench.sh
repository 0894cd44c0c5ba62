#!/usr/bin/env bash
# Runs the benchmarks in tests/bench/, or the named ones. They need the real data: $GROUNDWORK_SHARED, or `shared`
# beside the checkout. Each tests/bench/NAME/run.sh starts in the checkout, with GROUNDWORK_SHARED set.
# usage: scripts/bench.sh [NAME...]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
export GROUNDWORK_SHARED="${GROUNDWORK_SHARED:-$PWD/../shared}"
if [[ ! -d $GROUNDWORK_SHARED/data ]]; then
  echo "bench.sh: no data in $GROUNDWORK_SHARED; set GROUNDWORK_SHARED" >&2
  exit 3
fi

names=("$@")
((${#names[@]} > 0)) || mapfile -t names < <(find tests/bench -name run.sh -printf '%h\n' | sed 's|.*/||' | sort)
for name in "${names[@]}"; do
  if [[ ! -f tests/bench/$name/run.sh ]]; then
    echo "bench.sh: no benchmark '$name' in tests/bench" >&2
    exit 2
  fi
done

scripts/setup.sh build test node quality bench
for name in "${names[@]}"; do
  targets=(gscollide lci-pack lodchain tileworld decode-floor)
  [[ ! -f tests/bench/$name/CMakeLists.txt ]] || targets+=("bench_$name")
  scripts/build.sh --tests "${targets[@]}" >&2
  echo "== $name"
  bash "tests/bench/$name/run.sh"
done
