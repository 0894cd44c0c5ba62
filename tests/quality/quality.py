#!/usr/bin/python3 -B
"""Runs gscollide on the real scans, and fails if a figure is worse than the recorded one by more than its noise.

Exits 0 if none is, 1 if one is, and 77 if the scans or the scorers are missing. docs/testing.md explains the method.
"""
import argparse
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

from figures import FIGURES, Measured, Recorded, is_worse, sound_runs, summarise
from measure import Corpus, Unavailable

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
SKIPPED = 77


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scans", nargs="*", metavar="SCAN", help="names from corpus.json (default: all)")
    parser.add_argument("--gscollide", type=Path, default=CHECKOUT / "build/bin/gscollide", help="the binary to judge")
    parser.add_argument("--figures", type=Path, default=HERE / "recorded.json", help="the file of recorded figures")
    parser.add_argument("--flags", type=shlex.split, default=[], help="more for generate: --flags='--max-memory 256M'")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the meshes there")
    parser.add_argument("--frame", type=int, default=0, metavar="N", help="judge that nudged frame, and not the true one")
    parser.add_argument("--record", action="store_true", help="measure the figures and their noise anew, and store them")
    parser.add_argument("--runs", type=int, default=8, choices=range(3, 101), metavar="N", help="nudged runs for --record (8)")
    return parser.parse_args()


def text(value: float | None) -> str:
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return f"{value:,.0f}" if value >= 1000 else f"{value:.4g}"


def compare(scan: str, recorded: Recorded, measured: Measured) -> list[str]:
    """Prints the table of one scan, and returns the figures that got worse."""
    print(f"\n{scan:16}{'recorded':>10}{'noise':>10}{'measured':>10}")
    worse = []
    for name, figure in FIGURES.items():
        before, noise = recorded.get(name, (None, None))
        now = measured.get(name)
        if before is None and now is None:
            continue
        verdict = ""
        if is_worse(figure, now, before, noise or 0):
            verdict = "WORSE"
            worse.append(f"{scan} {name}")
        elif before is not None and is_worse(figure, before, now, noise or 0):
            verdict = "better"
        print(f"  {name:14}{text(before):>10}{text(noise) if noise else '':>10}{text(now):>10}  {verdict}".rstrip(), flush=True)
    return worse


def store(path: Path, scans: dict[str, Recorded]) -> None:
    """Writes one figure a line, so that a diff shows what moved."""
    parts = (f'  "{scan}": {{\n' + ",\n".join(f'    "{name}": {json.dumps(pair)}' for name, pair in figures.items()) + "\n  }"
             for scan, figures in sorted(scans.items()))
    path.write_text("{\n" + ",\n".join(parts) + "\n}\n")


def main(scratch: Path) -> int:
    arguments = parse_arguments()
    folder = arguments.keep or scratch
    folder.mkdir(parents=True, exist_ok=True)
    try:
        corpus = Corpus(Path(os.environ.get("GROUNDWORK_SHARED", CHECKOUT.parent / "shared")), arguments.gscollide.resolve(), folder)
    except Unavailable as cause:
        print(f"SKIPPED: {cause}")
        return SKIPPED
    if unknown := set(arguments.scans) - set(corpus.scans):
        sys.exit(f"no scan {min(unknown)}; there are: {' '.join(corpus.scans)}")
    recorded: dict[str, Recorded] = json.loads(arguments.figures.read_text()) if arguments.figures.exists() else {}

    worse = []
    for scan in arguments.scans or corpus.scans:
        if scan not in recorded and not arguments.record:
            sys.exit(f"{arguments.figures} has no figures for {scan}; record them with --record")
        verdicts = corpus.first_try(scan)
        runs = [corpus.with_true_frame(scan, arguments.flags, run) | verdicts
                for run in (range(arguments.runs) if arguments.record else [arguments.frame])]
        worse += compare(scan, recorded.get(scan, {}), runs[0])
        if arguments.record:
            sound = sound_runs(runs)
            if len(sound) < len(runs):
                print(f"  {len(runs) - len(sound)} of {len(runs)} runs lost a figure altogether, and are left out")
            if len(sound) < 3:
                sys.exit(f"{scan} has too few sound runs to tell its noise")
            recorded[scan] = summarise(sound)
            store(arguments.figures, recorded)
    print(f"\nWorse than recorded: {', '.join(worse) or 'nothing'}")
    return 1 if worse and not arguments.record else 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(main(Path(temporary)))
