"""Prints CPU time for awkward inputs, each at two sizes that differ tenfold. usage: growth.py [PART_OF_A_NAME]"""
import json
import math
import random
import resource
import struct
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

BIN = Path("build/bin").resolve()
RUNS = 3


def write_obj(path: Path, vertices: Iterable[tuple[float, float, float]], statements: Iterable[str]) -> None:
    path.write_text("".join(f"v {x:.7f} {y:.7f} {z:.7f}\n" for x, y, z in vertices) + "\n".join(statements) + "\n")


def circle(count: int, height: float) -> list[tuple[float, float, float]]:
    return [(math.cos(math.tau * i / count), math.sin(math.tau * i / count), height) for i in range(count)]


def fans(folder: Path, triangles: int) -> None:
    """A cylinder whose caps are fans about their centres."""
    sides = triangles // 4
    faces = []
    for i in range(sides):
        a, b = 3 + i, 3 + (i + 1) % sides
        faces += [f"f 1 {b} {a}", f"f 2 {a + sides} {b + sides}", f"f {a} {b} {b + sides}", f"f {a} {b + sides} {a + sides}"]
    write_obj(folder / "in.obj", [(0, 0, 0), (0, 0, 1), *circle(sides, 0), *circle(sides, 1)], faces)


def groups(names: Callable[[int], str]) -> Callable[[Path, int], None]:
    """Rolling ground with a `g` line before each triangle."""

    def write(folder: Path, count: int) -> None:
        side = round(math.sqrt(count / 2))
        corners = [row * (side + 1) + column + 1 for row in range(side) for column in range(side)]
        faces = [f for c in corners for f in (f"f {c} {c + 1} {c + side + 2}", f"f {c} {c + side + 2} {c + side + 1}")]
        vertices = [(x / side, y / side, 0.1 * math.sin(7 * x / side) * math.cos(5 * y / side)) for y in range(side + 1) for x in range(side + 1)]
        write_obj(folder / "in.obj", vertices, [f"g {names(i)}\n{face}" for i, face in enumerate(faces)])

    return write


def coast(folder: Path, count: int) -> None:
    """One concave polygon."""
    radii = [1 + 0.3 * math.sin(math.tau * 9 * i / count) + 20 * (i % 2) / count for i in range(count)]
    vertices = [(x * radius, y * radius, 0) for (x, y, _), radius in zip(circle(count, 0), radii)]
    write_obj(folder / "in.obj", vertices, ["f " + " ".join(str(i + 1) for i in range(count))])


def heap(folder: Path, count: int) -> None:
    """Copies of one splat, at one point."""
    (folder / "in.splat").write_bytes(count * struct.pack("<6f8B", 1, 2, 3, 0.03, 0.02, 0.01, 200, 99, 9, 220, 255, 128, 128, 128))


def boxes(folder: Path, count: int) -> None:
    """A floor of two triangles, and small boxes to remove from it."""
    write_obj(folder / "in.obj", [(0, 0, 0), (20, 0, 0), (20, 20, 0), (0, 20, 0)], ["f 1 2 3 4"])
    draw = random.Random(1).uniform
    clips = [{"keep": "outside", "box": {"centre": [draw(0, 20), draw(0, 20), 0], "size": [0.04] * 3}} for _ in range(count)]
    (folder / "edits.json").write_text(json.dumps({"version": 1, "clips": clips}))


CHAIN, SHAPES = "lodchain build in.obj -o out.glb", "gscollide shapes in.obj --up +z"
CASES = [
    ("fans", fans, 200_000, CHAIN),
    ("fans", fans, 200_000, SHAPES),
    ("fans", fans, 200_000, "gscollide clip in.obj --remove-sphere 0.5,0,1,0.2"),
    ("fans", fans, 200_000, "lci-pack split in.obj --up +z --cell 0.5"),
    ("groups of two names", groups(lambda i: ("wall", "roof")[i % 2]), 20_000, CHAIN),
    ("groups of distinct names", groups(lambda i: f"part{i}"), 20_000, CHAIN),
    ("groups of distinct names", groups(lambda i: f"part{i}"), 20_000, SHAPES + " -o out.glb"),
    ("corners of a polygon", coast, 200_000, "gscollide clip in.obj -o out.ply"),
    ("coincident splats", heap, 200_000, "lodchain build in.splat -o out.ply"),
    ("clip boxes", boxes, 10_000, "gscollide clip in.obj --edits edits.json"),
]


def cpu_seconds(command: str, folder: Path) -> float:
    program, *words = command.split()
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([BIN / program, *words, "--threads", "1", "--force", "-q"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    for name, write, size, command in CASES:
        label = f"{size:,} {name}: {' '.join(command.split()[:2])}"
        if sys.argv[1:] and sys.argv[1] not in label:
            continue
        seconds = []
        for count in (size // 10, size):
            with tempfile.TemporaryDirectory() as folder:
                write(Path(folder), count)
                seconds.append(min(cpu_seconds(command, Path(folder)) for _ in range(RUNS)))
        print(f"{label:55} {seconds[1]:6.2f} s, a tenth {seconds[0]:5.2f} s, ratio {seconds[1] / seconds[0]:4.1f}", flush=True)


if __name__ == "__main__":
    main()
