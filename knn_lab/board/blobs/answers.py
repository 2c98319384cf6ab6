"""The answers that the browser looks up, worked out by knn_core.

A "verdict" is one byte: the class's position in `points.classes` (or NOBODY), plus tie bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from datasets.points import Points
from knn_core import Bools, Floats, Neighbors, Rules, Votes, find_neighbors, measure, vote
from knn_lab.board.blobs.wire import (
    DISTANCE_TIE,
    HEAVIEST,
    LINE_BITS,
    MAX_LINES,
    NO_LINE,
    NOBODY,
    VOTE_TIE,
)
from knn_lab.scenes.lattice import Lattice
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import tie_notice, tie_notices

Contents = dict[str, Any]


def points_blob(points: Points) -> Contents:
    return {"X": points.X, "y": points.y.astype(np.uint8), "names": points.names}


def field(model: Model, lattice: Lattice, detail: bool, shares: bool = True) -> Contents:
    """Every position at this k: all that a drag shows, or only regions and perhaps their shares."""
    k, classes, voting = model.rules.k, len(model.points.classes), _voting(model.points)
    queries = model.scaled(lattice.positions)
    cells = len(queries)
    verdicts, votes = np.empty(cells, np.uint8), np.empty((classes, cells), np.uint16)
    reach = np.empty(cells, np.uint16)
    slots = k + 10 * (model.rules.distance_ties == "all") if detail and k <= MAX_LINES else 0
    lines = np.full((cells, slots), NO_LINE, np.uint16)
    for ranking in find_neighbors(model.X, queries, model.rules):
        at, outcome = ranking.at, voting.hold(ranking, [k])
        verdicts[at] = voting.verdicts(outcome)[0]
        votes[:, at] = voting.votes(outcome, model.rules)[0]
        reach[at] = ranking.rows[:, k - 1]
        if slots:
            voters = ranking.places < k
            drawn = np.where(voters, _lines(ranking, k), NO_LINE)[:, :slots]
            # In row order, a cell mostly repeats the one before it, which deflates well.
            lines[at, : drawn.shape[1]] = np.sort(drawn)
    found = {**axes(lattice), "verdicts": verdicts} | ({"votes": votes} if shares else {})
    return found | {"reach": reach, "lines": lines.ravel(), "slots": slots} if detail else found


def sweep(
    model: Model, lattice: Lattice, stops: tuple[Any, ...], rule: str = "k", shares: bool = False
) -> Contents:
    """The verdict at every position for every stop of the slider that sets this rule."""
    queries, voting = model.scaled(lattice.positions), _voting(model.points)
    verdicts = np.empty((len(stops), len(queries)), np.uint8)
    votes = np.empty((len(stops), voting.classes * shares, len(queries)), np.uint16)
    ks = stops if rule == "k" else (model.rules.k,)
    for which, ranking in _rankings_at(model, queries, rule, stops):
        outcome = voting.hold(ranking, ks)
        verdicts[which, ranking.at] = voting.verdicts(outcome)
        if shares:
            votes[which, :, ranking.at] = voting.votes(outcome, ranking.rules)
    found = {**axes(lattice), "stops": len(stops), "verdicts": verdicts}
    return found | ({"votes": votes} if shares else {})


def _rankings_at(
    model: Model, queries: Floats, rule: str, stops: tuple[Any, ...]
) -> Iterator[tuple[slice, Neighbors]]:
    """Blocks of neighbors, and the stops that each serves. Only a new metric needs a new search."""
    if rule == "k":
        deepest = model.with_rules(k=stops[-1]).rules
        yield from ((slice(None), each) for each in find_neighbors(model.X, queries, deepest))
    elif rule == "p":
        for i, p in enumerate(stops):
            for each in find_neighbors(model.X, queries, model.with_rules(p=p).rules):
                yield slice(i, i + 1), each
    else:
        for each in find_neighbors(model.X, queries, model.rules):
            for i, stop in enumerate(stops):
                yield slice(i, i + 1), each.with_rules(**{rule: stop})


def spot(model: Model, query: tuple[float, float], ks: tuple[int, ...]) -> Contents:
    """The exact answer at the resting test point, for every k on the slider."""
    everyone = model.with_rules(k=len(model.points)).rules
    [ranking] = find_neighbors(model.X, model.scaled([query]), everyone)
    return _spot(model, query, ks, ranking)


def _spot(
    model: Model, query: tuple[float, float], ks: tuple[int, ...], ranking: Neighbors
) -> Contents:
    rules, voting = model.rules, _voting(model.points)
    outcome = voting.hold(ranking, ks)
    verdicts = voting.verdicts(outcome)[:, 0]
    tied = verdicts[ks.index(rules.k)] >= VOTE_TIE
    return {
        "ks": ks,
        "verdicts": verdicts,
        "votes": voting.votes(outcome, rules)[:, :, 0],
        "voters": np.searchsorted(ranking.places[0], ks),
        "rows": ranking.rows[0].astype(np.uint16),
        "lines": _lines(ranking, rules.k)[0, : MAX_LINES + 10],
        "distances": ranking.distances[0].astype(np.float32),
        "weights": ranking.weights[0].astype(np.float32),
        "first": ranking.first[0].astype(np.uint16),
        "last": ranking.last[0].astype(np.uint16),
        "notice": tie_notice(model.explain(query), rules) if tied else "",
    }


def rules_blob(rules: Rules, stretch: tuple[float, float]) -> Contents:
    """The neighborhood's shape at distance 1 in data units, and the words for ties."""
    angles = np.linspace(0, 2 * np.pi, 128, endpoint=False)
    rays = np.array([np.cos(angles), np.sin(angles)])
    outline = (rays / measure(rays, rules.p)).T / np.maximum(stretch, 1e-30)
    return {
        "outline": outline.astype(np.float32),
        "notices": tie_notices(rules),
        "weighted": rules.weight_power > 0,
    }


def spots_at(
    model: Model, rule: str, stops: tuple[float, ...], query: tuple[float, float]
) -> Contents:
    """At this k alone, since a hand moves one slider at a time."""
    everyone, ks = model.with_rules(k=len(model.points)), (model.rules.k,)
    rankings = _rankings_at(everyone, model.scaled([query]), rule, stops)
    return _numbered(
        _spot(model.with_rules(**{rule: stop}), query, ks, ranking)
        for stop, (_, ranking) in zip(stops, rankings, strict=True)
    )


def rules_at(model: Model, rule: str, stops: Sequence[float]) -> Contents:
    rules = (model.with_rules(**{rule: stop}).rules for stop in stops)
    return _numbered(rules_blob(each, model.stretch) for each in rules)


def _numbered(stops: Iterable[Contents]) -> Contents:
    return {f"{i}.{name}": value for i, each in enumerate(stops) for name, value in each.items()}


class _Voting:
    """Translates between knn_core's classes, in label order, and the board's."""

    def __init__(self, points: Points) -> None:
        present, self.codes = np.unique(points.labels, return_inverse=True)
        self.shown = [points.classes.index(label) for label in present.tolist()]
        self.classes = len(points.classes)

    def hold(self, ranking: Neighbors, ks: Sequence[int]) -> Votes:
        return vote(ranking, self.codes, ks)

    def verdicts(self, outcome: Votes) -> NDArray[np.uint8]:
        winners = np.array([*self.shown, NOBODY], np.uint8).take(outcome.winners)
        ties = _bit(outcome.vote_tie, VOTE_TIE) | _bit(outcome.distance_tie, DISTANCE_TIE)
        return np.asarray(winners | ties, np.uint8)

    def votes(self, outcome: Votes, rules: Rules) -> NDArray[np.uint16]:
        """(ks, classes, queries): counts, or whole percents where votes are weighted."""
        votes: Floats = outcome.tally
        if rules.weight_power:
            votes = np.rint(100 * votes / votes.sum(axis=1, keepdims=True))
        shown = np.zeros((len(votes), self.classes, votes.shape[2]), np.uint16)
        shown[:, self.shown] = votes
        return shown


_voting = lru_cache(maxsize=16)(_Voting)


def _bit(flags: Bools, bit: int) -> NDArray[np.uint8]:
    return flags.view(np.uint8) * np.uint8(bit)


def _lines(ranking: Neighbors, k: int) -> NDArray[np.uint16]:
    """A neighbor's row, and in the last bits its vote's weight: coarser where there are many."""
    step = 1 if k <= 10 else 3
    weight = np.rint(ranking.weights * (HEAVIEST / step)).astype(np.uint16) * step
    return np.asarray(ranking.rows.astype(np.uint16) << LINE_BITS | weight, np.uint16)


def axes(lattice: Lattice) -> Contents:
    return {"xs": lattice.x.values, "ys": list(lattice.y.values)}  # a LatticeJob joins lists
