"""Scores lodchain at the triangle counts of gltfpack's best result that meets each target, and times both."""
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

MODELS = ["FlightHelmet/FlightHelmet.gltf", "cat.glb", "CesiumMilkTruck.glb", "Fox.glb", "Kettle.obj", "chair_model.obj"]
TARGETS = [0.3, 0.06]
GLTFPACK = "tests/node/node_modules/.bin/gltfpack"
GLTFPACK_MODES = [[], ["-sp", "-se", "1"], ["-sa"]]


def seconds(*command: object) -> float:
    started = time.perf_counter()
    subprocess.run([str(word) for word in command], check=True, capture_output=True)
    return time.perf_counter() - started


def score(shared: Path, model: Path, level: Path) -> dict[str, Any] | None:
    result = subprocess.run([shared / "tools/score-lod", model, level], capture_output=True, check=False)
    return json.loads(result.stdout) if result.returncode == 0 else None


def best_of_gltfpack(shared: Path, model: Path, target: float, scratch: Path) -> dict[str, Any] | None:
    scores = []
    for mode in GLTFPACK_MODES:
        seconds(GLTFPACK, "-i", model, "-o", scratch / "peer.glb", "-noq", "-si", target, *mode)
        scores.append(score(shared, model, scratch / "peer.glb"))
    meeting = [found for found in scores if found and found["ratio"] <= 1.05 * target]
    return min(meeting, key=lambda found: found["distance"]["mean"], default=None)


def main(shared: Path, scratch: Path) -> None:
    ratios: dict[str, list[float]] = {"mean": [], "p99": []}
    for name in MODELS:
        model = shared / "data/meshes" / name
        build = ["build/bin/lodchain", "build", model, "--split", "-o", scratch / "ours.glb"]
        ours = min(seconds(*build) for _ in range(3))
        peers = min(
            sum(seconds(GLTFPACK, "-i", model, "-o", scratch / "peer.glb", "-noq", "-si", ratio) for ratio in [1, *TARGETS])
            for _ in range(3)
        )
        print(f"{model.stem}: the chain takes {ours:.2f} s; gltfpack {peers:.2f} s", flush=True)
        for target in TARGETS:
            peer = best_of_gltfpack(shared, model, target, scratch)
            if peer is None:
                print(f"  {target}: gltfpack does not get there")
                continue
            seconds(*build, "--triangles", peer["triangles"])
            mine = score(shared, model, scratch / "ours_LOD0.glb")
            assert mine is not None
            for key, values in ratios.items():
                values.append(mine["distance"][key] / peer["distance"][key])
            print(f"  {target}: {mine['triangles']} of {peer['triangles']} triangles; "
                  f"mean {ratios['mean'][-1]:.2f} and p99 {ratios['p99'][-1]:.2f} of gltfpack's", flush=True)
    print(", ".join(f"{key}: geometric mean {geometric_mean(v):.2f}, worst {max(v):.2f}" for key, v in ratios.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
