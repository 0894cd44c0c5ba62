"""Runs gscollide on a scan of the corpus, and has the independent scorers judge the mesh."""
import json
import math
import random
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

from figures import Measured

Json = dict[str, Any]

# Nobody knows a scan's frame this well, yet it moves a wall that is 10 m out by most of a voxel.
NUDGE_DEGREES = 0.2
NUDGE_SCALE = 0.004
ROUTES = 200


class Unavailable(Exception):
    pass


def nudged(up: list[float], unit: float | None, run: int) -> tuple[list[float], float | None]:
    """Run 0 has the true frame. Each other run has its own, which lays the lattice across the scan in another way."""
    if run == 0:
        return up, unit
    chance = random.Random(run)
    up = [part + math.radians(NUDGE_DEGREES) * chance.uniform(-1, 1) for part in up]
    return up, unit and unit * (1 + NUDGE_SCALE * chance.uniform(-1, 1))


class Corpus:
    def __init__(self, shared: Path, gscollide: Path, meshes: Path) -> None:
        self.folder, self.gscollide, self.meshes = shared / "data/corpus", gscollide, meshes
        if not (self.folder / "corpus.json").exists():
            raise Unavailable(f"there are no real scans in {self.folder}; set GROUNDWORK_SHARED")
        self.scans: dict[str, Json] = {scan["name"]: scan for scan in json.loads((self.folder / "corpus.json").read_text())}
        # The scorers are loaded once, since each start of one takes as long as a small scan.
        sys.path.append(str(shared / "tools"))
        try:
            self.collision, self.soundness, self.verdicts = (
                runpy.run_path(str(shared / "tools" / f"score-{name}")) for name in ("collision", "soundness", "corpus"))
        except OSError as error:
            if "libembree3" not in str(error):
                raise
            raise Unavailable("the scorers need Embree 3, which Debian 13 lacks") from error

    def first_try(self, name: str) -> Measured:
        """What someone gets who knows at most the scan's unit."""
        mesh = self.meshes / f"{name}.first-try.ply"
        mesh.unlink(missing_ok=True)
        row = self.verdicts["judge"](self.scans[name], self.folder, self.gscollide, mesh)
        return {"first_try": row["first_try"], "up_right": row["up_off"] <= 5, "misleads": bool(row["misleads"]),
                "scale_right": row["scale_off"] and row["scale_off"] <= 2}

    def with_true_frame(self, name: str, flags: list[str], run: int) -> Measured:
        scan, mesh = self.scans[name], self.meshes / f"{name}.{run}.ply"
        mesh.unlink(missing_ok=True)
        up, unit = nudged(scan["up"], scan.get("metres_per_unit"), run)
        frame = ["--up=" + ",".join(map(str, up))] + ([f"--metres-per-unit={unit}"] if unit else [])
        made = self.report("generate", *(self.folder / file for file in scan["files"]), *frame, *flags, "-o", mesh)
        if "triangles" not in made:
            return {}
        triangles = self.collision["meshes"].load(str(mesh))
        figures: Json = {"place": made["kind"] == "place"}
        figures |= self.soundness["score"](triangles.astype(float) * made["working_metres_per_unit"])
        if "sightlines" in scan:
            figures |= self.collision["score"](self.collision["np"].load(self.folder / scan["sightlines"]), triangles)
        first, *others = (self.folder / file for file in scan["files"])
        checked = self.report("check", first, mesh, *(f"--with={other}" for other in others), *frame)
        figures["passes_check"] = checked.get("passed")
        walked = self.report("walk", mesh, "--routes", str(ROUTES))
        figures |= {key: walked.get(key) for key in ("walkable_m2", "fell", "stuck")}
        return {key: value if value is not None and math.isfinite(value) else None for key, value in figures.items()}

    def report(self, *arguments: str | Path) -> Json:
        done = subprocess.run([self.gscollide, *arguments, "--json", "-q"], capture_output=True, text=True, check=False)
        report: Json = json.loads(done.stdout or "{}")
        if done.returncode not in (0, 1):
            print(f"gscollide {arguments[0]} ended with {done.returncode}: {report.get('error', done.stderr)}")
        return report
