"""How well each likely commit fits each entry of a file. A pair that was scored once is not scored again."""

from collections.abc import Sequence
from itertools import chain, repeat
from operator import lshift, mul, truediv
from typing import Any

from tasuki.base.text import short_hash
from tasuki.evidence.graph import Graph, each
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.signals import Query, SignalReader, Signals

WEIGHTS = Signals(
    title=3.2,
    subject=2,
    line=3.4,
    heading=2.6,
    heading_in_subject=1.7,
    number=1.2,
    number_in_subject=1.9,
    paths=1.1,
)
_SCALE = 10_000
"""Whole numbers are quicker to store."""
_Row = tuple[str, list[int], list[int]]
"""A digest of the commits that it chose among, the positions of those that it chose, and their scores."""


def fits_of(
    history: CommitHistory, place: str, reader: SignalReader, queries: Sequence[Query]
) -> list[dict[int, float]]:
    """For each query, by the commit's position. What was scored is kept even if the time runs out."""
    name = f"fits {short_hash(history.top, place)}"
    record = history.cache.get([name]).get(name, {})
    graph = history.graph
    kept = _rows_in(record, graph)
    rows: dict[str, _Row] = {}
    fits: list[dict[int, float]] = []
    try:
        for query in queries:
            if not query.commits:
                fits.append({})
                continue
            key, among = reader.key_of(query), short_hash(graph.digest, hex(query.commits))
            was_among, positions, scores = kept.get(key, ("", [], []))
            if was_among != among:
                candidates, signals_at = reader.signals(query)
                if sum(map(lshift, repeat(1), positions)) != candidates:
                    known, positions = dict(zip(positions, scores, strict=True)), list(each(candidates))
                    scores = [known.get(at) or _score(signals_at(at)) for at in positions]
            rows[key] = among, positions, scores
            fits.append(dict(zip(positions, map(truediv, scores, repeat(_SCALE)), strict=True)))
    finally:
        if len(fits) < len(queries):  # The entries not yet reached may need their earlier rows.
            rows |= dict([(key, row) for key, row in kept.items() if key not in rows][: len(queries)])
        if rows != kept:
            used = set(chain.from_iterable(positions for _, positions, _ in rows.values()))
            history.cache.put({name: {"positions": {graph.nodes[at].id: at for at in used}, "rows": rows}})
    return fits


def _score(signals: Signals) -> int:
    return round(_SCALE * sum(map(mul, WEIGHTS, signals)))


def _rows_in(record: dict[str, Any], graph: Graph) -> dict[str, _Row]:
    """A merge or a rebase moves commits to other positions, and so does the limit on a long history."""
    moved = {was: graph.positions.get(id) for id, was in record.get("positions", {}).items()}
    rows = {key: tuple(row) for key, row in record.get("rows", {}).items()}
    for key, (_, positions, scores) in rows.items() if any(was != at for was, at in moved.items()) else ():
        left = {moved[was]: score for was, score in zip(positions, scores, strict=True)}
        left.pop(None, None)
        rows[key] = "", list(left), list(left.values())
    return rows
