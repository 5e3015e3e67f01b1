"""The benchmark: `make bench`, or `python bench/run.py --help`. Linux only."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from features import features
from harness import Bench
from race import idle, race
from viewer import install_claude_code_log, viewer
from workspaces import SHAPES, scaled_up

PARTS = ("race", "features", "viewer", "idle")


def install_backlog(folder: Path) -> Path | None:
    if not any(folder.glob("node_modules/backlog.md-*")) and shutil.which("npm"):
        command = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--silent", "backlog.md@1.52.0"]
        subprocess.run(command, check=False)
    binary = next(folder.glob("node_modules/backlog.md-*/backlog"), None)
    if binary is None:
        print("Backlog.md could not be installed, so only tasuki's side is shown.", file=sys.stderr)
    return binary


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--shape", choices=SHAPES, action="append")
    parser.add_argument("--samples", type=Path, help="add a shape: this folder's Markdown files, scaled up")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--feature-runs", type=int, default=1, help="each takes a few minutes")
    parser.add_argument("--peers", type=Path, help="keep the peers in this folder between runs")
    options = parser.parse_args()
    parts = options.only or PARTS
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"medians of {options.runs}\n"
    )
    with tempfile.TemporaryDirectory(prefix="tasuki-bench-") as scratch:
        bench = Bench(Path(scratch))
        peers = (options.peers or Path(scratch) / "peers").resolve()
        if "race" in parts:
            race(bench, install_backlog(peers), options.runs)
        if "features" in parts:
            shapes = {name: SHAPES[name] for name in options.shape or SHAPES}
            if options.samples:
                shapes["samples"] = partial(scaled_up, options.samples)
            features(bench, options.feature_runs, shapes)
        if "viewer" in parts:
            viewer(bench, install_claude_code_log(peers), options.runs)
        if "idle" in parts:
            idle(bench)


if __name__ == "__main__":
    main()
