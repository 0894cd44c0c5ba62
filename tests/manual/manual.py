#!/usr/bin/python3 -B
"""Runs the examples of one page of the manual, in order, in an empty folder, and follows its links.

usage: manual.py BIN_FOLDER PAGE.md

  ```sh                  is run by bash, and every command in it must succeed.
  # Not tested: REASON   as the first line of such a block, leaves it with only its syntax checked.
  ```json NAME           is saved as the file NAME, for the commands that follow. Any language may name a file.

A file that an example reads, such as Flat.sog, is made from our samples by its recipe in stand_ins.txt.
"""
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
FENCE = re.compile(r"^( *)```(\w*) *(\S*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
RECIPES = dict(line.split(None, 1) for line in (HERE / "stand_ins.txt").read_text().splitlines() if line and line[0] != "#")


def provide(text: str, folder: Path) -> None:
    """Makes the stand-ins that the text names, other than in a comment or as an output."""
    reading = re.sub(r"#.*|(?<!\S)-o \S+", "", text)
    for name, recipe in RECIPES.items():
        ending = "" if name.endswith("/") else r"(?![\w.])"
        if re.search(rf"(?<![\w./-]){re.escape(name)}{ending}", reading) and not (folder / name).exists():
            run(recipe.replace("$@", f"./{name}"), folder)


def run(commands: str, folder: Path) -> None:
    provide(commands, folder)
    subprocess.run(["bash", "-euxo", "pipefail", "-c", commands], cwd=folder, stdin=subprocess.DEVNULL, check=True)


def run_examples(page: Path, folder: Path) -> None:
    for _, language, name, body in FENCE.findall(page.read_text()):
        if name:
            provide(body, folder)
            (folder / name).write_text(body)
        elif language in ("bash", "console", "shell", "zsh"):
            sys.exit(f"{page}: mark commands as sh, not {language}, so that they are run")
        elif language == "sh" and re.match(r" *# Not tested: \w", body):
            subprocess.run(["bash", "-n", "-c", body], check=True)
        elif language == "sh":
            run(body, folder)


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Path) -> list[str]:
    broken = []
    for file, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", FENCE.sub("", page.read_text())):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{file}#{anchor}".rstrip("#"))
    return broken


def main(binaries: Path, page: Path) -> None:
    os.environ["PATH"] = f"{binaries}{os.pathsep}{os.environ['PATH']}"
    os.environ["CHECKOUT"] = str(HERE.parents[1])
    with tempfile.TemporaryDirectory() as folder:
        try:
            run_examples(page, Path(folder))
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{page}: this example ended with {failure.returncode}:\n{failure.cmd[-1]}")
    if broken := broken_links(page):
        sys.exit(f"{page}: these links lead nowhere: {', '.join(broken)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
