"""Scores and times decompositions of equal size by gscollide and V-HACD, then the shapes of the scans."""
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np

MODELS = ["Kettle.obj", "chair_model.obj", "glass-table.glb", "cat.glb", "Fox.glb", "CesiumMilkTruck.glb",
          "FlightHelmet/FlightHelmet.gltf", "fuze/fuze.obj"]
SCANS = {"flat.sog": [], "garden.spz": [], "yard.spz": ["--metres-per-unit", "3.465"]}
SHAPES = ["build/bin/gscollide", "shapes", "--force", "--json"]


def run(*command: object) -> tuple[Any, float, float]:
    """Its output as JSON, its wall seconds and its CPU seconds."""
    def cpu_seconds() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    started, used = time.perf_counter(), cpu_seconds()
    result = subprocess.run([str(word) for word in command], check=True, capture_output=True)
    return json.loads(result.stdout), time.perf_counter() - started, cpu_seconds() - used


def write_welded(shared: Path, model: Path, path: Path) -> None:
    sys.path.insert(0, str(shared / "tools"))
    import meshes

    vertices, corners = np.unique(meshes.load(str(model)).reshape(-1, 3), axis=0, return_inverse=True)
    with path.open("w") as file:
        np.savetxt(file, vertices, "v %.9g %.9g %.9g")
        np.savetxt(file, corners.reshape(-1, 3) + 1, "f %d %d %d")


def compare_models(shared: Path, scratch: Path, pieces: int) -> None:
    ratios = []
    for name in MODELS:
        model = shared / "data/meshes" / name
        write_welded(shared, model, scratch / "welded.obj")
        peer_seconds = run("node", "tests/node/vhacd.mjs", scratch / "welded.obj", pieces, scratch / "peer.obj")[0]
        seconds = run(*SHAPES, model, "--kind", "decompose", "--tolerance", 0, "--max-shapes", pieces, "-o", scratch / "ours.obj")[2]
        ours, peer = (run(shared / "tools/score-shapes", model, scratch / file)[0] for file in ("ours.obj", "peer.obj"))
        ratios.append(ours["bulge"]["mean"] / peer["bulge"]["mean"])
        print(f"{model.stem}, {ours['pieces']} of {pieces}: bulge {ours['bulge']['mean']:.3f} against {peer['bulge']['mean']:.3f} "
              f"({ratios[-1]:.2f}); uncovered {ours['uncovered']} against {peer['uncovered']}; convex {ours['convex']}; "
              f"{seconds:.1f} CPU s against {peer_seconds:.1f}", flush=True)
    print(f"{pieces} pieces: geometric mean {geometric_mean(ratios):.2f}, worst {max(ratios):.2f}", flush=True)


def score_scans(shared: Path, scratch: Path) -> None:
    for name, flags in SCANS.items():
        scan = shared / "data/scenes" / name
        report, seconds, _ = run(*SHAPES, scan, *flags, "-o", scratch / "room.obj")
        score = run(shared / "tools/score-collision", scan.with_suffix(".sightlines.npy"), scratch / "room.obj")[0]
        print(f"{scan.stem}: {report['kinds']} in {seconds:.1f} s; {json.dumps(score)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for count in (16, 32):
            compare_models(Path(sys.argv[1]), Path(folder), count)
        score_scans(Path(sys.argv[1]), Path(folder))
