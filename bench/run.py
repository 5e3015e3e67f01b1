"""The benchmark: `make bench`. It prints the tables of docs/performance.md. Linux only."""

import argparse
import re
import tempfile
from functools import partial
from pathlib import Path

from features import features
from harness import Bench, Table
from hooks import hooks
from race import desk, race
from sources import sources
from workspaces import LARGE_SHAPES, SHAPES, scaled_up

from evidence import evidence
from library import library

PAGE = Path(__file__).parents[1] / "docs/performance.md"
# Each part, with the heading under which its table stands.
PARTS = {
    "race": ("Against Backlog.md", race),
    "features": ("Every feature", features),
    "desk": ("The desk", desk),
    "hooks": ("Hooks", hooks),
    "evidence": ("Evidence", evidence),
    "sources": ("Sources", sources),
    "library": ("Library", library),
}


def markdown(table: Table) -> str:
    header, *rows = table
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *rows))


def put_on_page(heading: str, table: str) -> None:
    before, title, after = PAGE.read_text(encoding="utf-8").partition(f"\n## {heading}\n")
    after, count = re.subn(r"(?m)(?:^\|.*\n)+", lambda _: table, after, count=1)
    assert count, f"{PAGE} has no table under {heading}"
    PAGE.write_text(before + title + after, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--quick", action="store_true", help="small data and few runs")
    parser.add_argument("--write", action="store_true", help="put the tables on the page")
    parser.add_argument("--shape", choices=SHAPES, action="append", help="the large workspaces for features")
    parser.add_argument("--samples", type=Path, help="add a shape: this folder's Markdown files, scaled up")
    parser.add_argument("--peers", type=Path, help="keep the peers in this folder between runs")
    options = parser.parse_args()
    shapes = {
        name: SHAPES[name] for name in ("usual", *(options.shape or (() if options.quick else LARGE_SHAPES)))
    }
    if options.samples:
        shapes["samples"] = partial(scaled_up, options.samples)
    with tempfile.TemporaryDirectory(prefix="tasuki-peers-") as peers:
        for part in options.only or PARTS:
            heading, measure = PARTS[part]
            with tempfile.TemporaryDirectory(prefix="tasuki-bench-") as scratch:
                bench = Bench(
                    Path(scratch).resolve(), (options.peers or Path(peers)).resolve(), is_quick=options.quick
                )
                table = markdown(measure(bench, shapes) if part == "features" else measure(bench))
            print(f"## {heading}\n\n{table}", flush=True)
            if options.write:
                put_on_page(heading, table)


if __name__ == "__main__":
    main()
