#!/usr/bin/env bash
# Speed and PSNR of lodchain's splat levels on the real scans, beside splat-transform's two ways of decimating.
# The peer takes minutes on the larger scans, so it runs only on those named in PEER_SCANS.
set -euo pipefail
scenes=$GROUNDWORK_SHARED/data/scenes
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
percents=(50 25 10)

score() { "$GROUNDWORK_SHARED/tools/score-splats" "$scenes/${1%.*}.sightlines.npy" "$scenes/$1" "$2" | jq .psnr_db; }

for scan in flat.sog garden.spz yard.spz; do
  echo "$scan $(build/bin/bench_splat_lod "$scenes/$scan")"
  /usr/bin/time -f '  whole command, to PLY: %e s, %U s user, %M kB' \
    build/bin/lodchain build "$scenes/$scan" --ratios 1,0.5,0.25,0.1 -o "$scratch/ours.ply" -q >/dev/null
  for i in "${!percents[@]}"; do
    echo "  ${percents[i]} %: $(score $scan "$scratch/ours_LOD$((i + 1)).ply") dB"
    [[ " ${PEER_SCANS-yard.spz} " == *" $scan "* ]] || continue
    for mode in decimate decimate-adaptive; do
      rm -f "$scratch/peer.ply"
      /usr/bin/time -f %U -o "$scratch/seconds" tests/node/node_modules/.bin/splat-transform -q -g cpu "$scenes/$scan" \
        --$mode "${percents[i]}%" --ply-logit-opacity "$scratch/peer.ply"
      echo "    splat-transform --$mode: $(score $scan "$scratch/peer.ply") dB, $(<"$scratch/seconds") s of CPU"
    done
  done
done
