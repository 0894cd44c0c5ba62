"""Scores lodchain's levels beside gltfpack's, at the same number of triangles, and times its default chain."""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

MODELS = ["meshes/FlightHelmet/FlightHelmet.gltf", "meshes/cat.glb", "meshes/CesiumMilkTruck.glb", "meshes/Fox.glb",
          "meshes/CesiumMan.glb", "kits/kaykit-city/building_C.gltf", "kits/kaykit-city/building_H.gltf"]
RATIOS = [0.3, 0.1]
FIGURES = ["colour", "shading", "silhouette", "distance"]
GLTFPACK = "tests/node/node_modules/.bin/gltfpack"


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def seconds(*command: object) -> float:
    started = time.perf_counter()
    output_of(*command)
    return time.perf_counter() - started


def distances(shared: Path, model: Path, level: Path) -> dict[str, Any] | None:
    result = subprocess.run([shared / "tools/score-lod", model, level], capture_output=True, check=False)
    return json.loads(result.stdout) if result.returncode == 0 else None


def compare(shared: Path, model: Path, scratch: Path) -> list[dict[str, float]]:
    """Returns our figures as shares of gltfpack's, for each ratio at which it leaves anything."""
    build = ["build/bin/lodchain", "build", model, "--split", "--force", "-o"]
    took = min(seconds(*build, scratch / "chain.glb") for _ in range(3))
    print(f"{model.stem}: the default chain takes {took:.2f} s", flush=True)
    levels: list[tuple[Path, dict[str, Any]]] = []
    for ratio in RATIOS:
        peer, ours = scratch / f"peer{ratio}.glb", scratch / f"ours{ratio}_LOD0.glb"
        output_of(GLTFPACK, "-i", model, "-o", peer, "-si", ratio, "-se", 1, "-noq", "-sp", "-sv")
        if (peers := distances(shared, model, peer)) is None:
            continue
        output_of(*build, scratch / f"ours{ratio}.glb", "--triangles", peers["triangles"])
        mine = distances(shared, model, ours)
        assert mine is not None and mine["triangles"] <= peers["triangles"]
        levels += [(ours, mine), (peer, peers)]
    looks = output_of(shared / "tools/score-look", model, *(path for path, _ in levels)).splitlines()
    scores = [{**json.loads(look), "distance": found["distance"]["mean"], "triangles": found["triangles"]}
              for look, (_, found) in zip(looks, levels, strict=True)]
    rows = []
    for mine, peers in zip(scores[::2], scores[1::2], strict=True):
        rows.append({key: mine[key] / peers[key] for key in FIGURES})
        print(f"  {peers['triangles']} triangles: " + ", ".join(f"{k} {v:.2f}" for k, v in rows[-1].items()), flush=True)
    return rows


def main(shared: Path, scratch: Path, names: list[str]) -> None:
    rows = [row for name in names for row in compare(shared, shared / "data" / name, scratch)]
    for key in FIGURES:
        shares = [row[key] for row in rows]
        print(f"{key}: geometric mean {geometric_mean(shares):.2f}, worst {max(shares):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder), sys.argv[2:] or MODELS)
