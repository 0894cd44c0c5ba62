#!/usr/bin/env bash
# gscollide align's registration on the corpus: trials.cpp names the kinds of trial. It takes some twenty minutes of CPU.
# The targets, each in under 10 s: parts come back within 2 cm and 0.3 degrees, and the yard's collider within 10 cm.
# A pose is wrong if it is 25 cm or 2 degrees off, or if no pose is right. A wrong one must never be sure.
set -euo pipefail
first_seed=${FIRST_SEED:-301}
data=$GROUNDWORK_SHARED/data
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Neighbours in this list are unrelated. The raw scans show lab and terrace, and bathroom shares a wall with corridor.
scans=(flat garden yard bathroom kitchen corridor painted-room lab terrace paved campsite lab-raw terrace-raw)
strangers=()
for i in "${!scans[@]}"; do strangers+=("${scans[i]}:${scans[(i + 1) % ${#scans[@]}]}"); done
meshes=()
for scan in bathroom.compressed.ply kitchen.spz painted-room.spz paved.splat terrace ../scenes/garden.spz; do
  name=$(basename "$scan") && name=${name%%.*}
  build/bin/gscollide generate "$data/corpus/$scan" -o "$scratch/$name.ply" -q >/dev/null 2>&1
  meshes+=("$name:$scratch/$name.ply")
done

trials() { build/bin/bench_align "$data/corpus/corpus.json" "$1" "$first_seed" "${@:2}" | tee -a "$scratch/trials"; }
trials parts 6 "${scans[@]}"
trials mesh 2 "yard:$data/scenes/yard.marble-collider.glb" "${meshes[@]}"
trials unrelated 2 "${strangers[@]}"
for kind in apart narrow pairs; do trials $kind 2 "${scans[@]}"; done
for kind in rigid points mirrored; do trials $kind 1 "${scans[@]}"; done

awk '{
  has_pose = $1 != "unrelated" && $1 != "apart" && $1 != "mirrored"
  if (!count[$1]++) kinds[++last] = $1
  sure[$1] += $4 == "sure"
  refused[$1] += $4 == "unrelated"
  within[$1] += has_pose && $5 <= 2 && $9 <= 0.3
  misled[$1] += $4 == "sure" && (!has_pose || $5 > 25 || $9 > 2)
  if ($11 > slowest[$1]) slowest[$1] = $11
} END {
  print "\nkind       trials  sure  refused  within 2 cm and 0.3 deg  sure and wrong  most CPU s"
  for (i = 1; i <= last; ++i) {
    k = kinds[i]
    printf "%-10s %6d %5d %8d %24d %15d %11.1f\n", k, count[k], sure[k], refused[k], within[k], misled[k], slowest[k]
  }
}' "$scratch/trials"
