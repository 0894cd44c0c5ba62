#!/usr/bin/env python3
"""Holds the commands to the flags, exit codes and JSON keys of a release, or records those from its binaries.

usage: interface.py check|record BIN_FOLDER RELEASE

RELEASE-interface/flags.txt has a line for each command. RELEASE-interface/runs.txt has command lines, each with its exit
code and keys. They run in order, in a copy of both folders, to which the sample scene is added. To record a new
release, copy the last one's runs.txt, and add lines for what is new.
"""
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

PROGRAMS = ["gscollide", "lci-pack", "lodchain", "tileworld"]


def flags_of(binaries):
    """A flag that takes a value ends in '='."""
    flags = {}
    for program in PROGRAMS:
        completions = subprocess.check_output([binaries / program, "--describe", "fish"], text=True)
        for command, names, takes_value in re.findall(r"subcommand_from (\S+)'((?: -[sl] \S+)+)( -[rx])? -d", completions):
            flags.setdefault(f"{program} {command}", []).extend(
                ("-" if kind == "s" else "--") + name + ("=" if takes_value else "")
                for kind, name in re.findall(r"-([sl]) (\S+)", names))
    return flags


def keys_of(value, path=""):
    """Such as 'left_out.floaters:number' and 'up[]:number'. Which stages are timed is not part of the interface."""
    if isinstance(value, dict):
        members = {"total": value["total"]} if path.endswith(".seconds") else value
        return {path + ":object"}.union(*(keys_of(item, f"{path}.{key}".replace(" ", "_")) for key, item in members.items()))
    if isinstance(value, list):
        return {path + ":array"}.union(*(keys_of(item, path + "[]") for item in value))
    kinds = {bool: ":boolean", str: ":string", type(None): ""}
    return {path + kinds.get(type(value), ":number")}


def outcomes_of(lines, binaries, release):
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(release, Path(scratch, "work"))
        shutil.copytree(release + "-interface", folder, dirs_exist_ok=True)
        subprocess.run([binaries / "make-sample-scene", "scans/rooms.ply"], cwd=folder, check=True)
        for line in lines:
            program, *words = shlex.split(line)
            ran = subprocess.run([binaries / program, *words, "--json"], cwd=folder, capture_output=True, text=True)
            yield ran.returncode, {key[1:] for key in keys_of(json.loads(ran.stdout or "{}")) if key[0] == "."}


def main(mode, binaries, release):
    binaries, stored = Path(binaries).resolve(), Path(release + "-interface")
    runs = re.findall(r"^\$ (.*)\n((?: .*\n)*)", (stored / "runs.txt").read_text(), re.MULTILINE)
    flags, outcomes = flags_of(binaries), outcomes_of([line for line, _ in runs], binaries, release)
    if mode == "record":
        (stored / "flags.txt").write_text("".join(f"{command}: {' '.join(flags[command])}\n" for command in flags))
        (stored / "runs.txt").write_text("".join(
            f"$ {line}\n" + textwrap.fill(" ".join([f"exit {code}", *sorted(keys)]), 120, initial_indent="  ",
                                          subsequent_indent="  ", break_on_hyphens=False) + "\n"
            for (line, _), (code, keys) in zip(runs, outcomes)))
        return None
    faults = []
    for line in (stored / "flags.txt").read_text().splitlines():
        command, released = line.split(": ")
        faults += [f"{command} has lost {flag}" for flag in released.split() if flag not in flags.get(command, [])]
    for (line, recorded), (code, keys) in zip(runs, outcomes):
        _, released_code, *released_keys = recorded.split()
        keys |= {key.rpartition(":")[0] for key in keys}  # what was null may have any type
        if code != int(released_code):
            faults.append(f"{line}: exits with {code}, and not {released_code}")
        faults += [f"{line}: has lost {key}" for key in released_keys if key not in keys]
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 and sys.argv[1] in ("check", "record") else __doc__)
