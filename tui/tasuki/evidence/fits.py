"""How well each likely commit fits each entry of a file. A pair that was scored once is not scored again."""

from collections.abc import Sequence
from operator import mul
from pathlib import Path

from tasuki.base.text import short_hash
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
_SHORT_ID = 9


def fits_of(
    history: CommitHistory, file: Path, reader: SignalReader, queries: Sequence[Query]
) -> list[dict[int, float]]:
    """For each query, by the commit's position. What was scored is kept even if the time runs out."""
    name = f"fits {short_hash(history.top, file)}"
    kept = history.cache.get([name]).get(name, {})
    ids = [node.id[:_SHORT_ID] for node in history.graph.nodes]
    positions, graph = {id: position for position, id in enumerate(ids)}, short_hash(ids)
    rows, fits = {}, []
    try:
        for query in queries:
            key, among = reader.key_of(query), short_hash(graph, hex(query.commits))
            was_among, scores = kept.get(key, ("", {}))
            if was_among != among:
                candidates, signals_at = reader.signals(query)
                scores = {
                    ids[at]: scores.get(ids[at]) or round(_SCALE * sum(map(mul, WEIGHTS, signals_at(at))))
                    for at in candidates
                }
            rows[key] = [among, scores]
            fits.append({positions[id]: score / _SCALE for id, score in scores.items()})
    finally:
        if len(fits) < len(queries):  # The entries not yet reached may need their earlier rows.
            rows |= dict([(key, row) for key, row in kept.items() if key not in rows][: len(queries)])
        if rows != kept:
            history.cache.put({name: rows})
    return fits
