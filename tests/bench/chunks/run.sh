#!/usr/bin/env bash
# Splits and streams a terrain of 2 km x 2 km and 10 million triangles, and one with a tenth of its area.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
bin=build/bin
TIMEFORMAT='  %R s, %U s user, %S s system'

$bin/bench_chunks 2000 2237 "$work/large.ply"
$bin/bench_chunks 632.1 707 "$work/small.ply"

for cell in 2 10 30; do
  echo "split 10,008,338 triangles into cells of $cell m on two threads, from PLY to .lci"
  for _ in 1 2 3; do
    rm -f "$work/large.lci"
    time $bin/lci-pack split "$work/large.ply" -o "$work/large.lci" --cell $cell --threads 2 >/dev/null
  done
done
"$GROUNDWORK_SHARED/tools/check-lci" "$work/large.lci" "$work/large.ply"
$bin/lci-pack split "$work/small.ply" -o "$work/small.lci" >/dev/null

# The same flight in both worlds, clear of their edges, so that only the world's size differs.
cat >"$work/flight.json" <<'JSON'
{"version": 1, "points": [{"position": [160, 160, 5]}, {"position": [470, 400, 5]},
  {"position": [160, 460, 5], "teleport": true}, {"position": [460, 170, 5]}]}
JSON
for world in small large; do
  echo "$world world, radius 100 m, 20 m/s, ten times as fast as real time"
  $bin/lci-pack simulate "$work/$world.lci" --radius 100 --path "$work/flight.json"
done
echo "large world, radius 100 m, 20 m/s, a random minute in real time"
$bin/lci-pack simulate "$work/large.lci" --radius 100 --seconds 60 --time-scale 1
