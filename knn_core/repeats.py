"""Rows that are copies of each other, as survey answers often are."""

import math

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.shortlist import blocks


def distinct(table: Floats) -> tuple[Floats, Ints | slice]:
    """The table without its copies if it has many, and where in that each row is found."""
    if not _repeats_itself(table):
        return table, slice(None)
    order, new = _side_by_side(table)
    found_at = np.empty_like(order)
    found_at[order] = new.cumsum() - 1
    return table[order[new]], found_at


def first_copies(table: Floats, most: int) -> Ints | None:
    """The rows that are left, rising, if each keeps `most` copies. None if copies are rare."""
    if not _repeats_itself(table):
        return None
    order, new = _side_by_side(table)
    places = np.arange(len(order))
    copies_before = places - np.maximum.accumulate(places * new)
    return np.sort(order[copies_before < most])


def _repeats_itself(table: Floats) -> bool:
    """A guess from a sample: if every row has one copy, some 4 pairs of them are in it."""
    sample = np.sort(_hashes(table[:: math.isqrt(len(table)) // 3 + 1]))
    return bool(np.count_nonzero(sample[1:] == sample[:-1]) > 2)


def _side_by_side(table: Floats) -> tuple[Ints, Bools]:
    """An order in which copies follow each other, earliest first, and where each new row starts.

    It is several times quicker than `np.unique`. Rows that share a hash by chance can split a
    run of copies in two, which only costs time.
    """
    bits = len(table).bit_length()
    keys = np.sort(_hashes(table) >> bits << bits | np.arange(len(table)))
    order, hashes = keys & (2**bits - 1), keys >> bits
    new = np.ones(len(table), dtype=bool)
    alike = np.flatnonzero(hashes[1:] == hashes[:-1]) + 1
    for part in blocks(len(alike), table.shape[1]):
        at = alike[part]
        new[at] = (table.take(order[at], axis=0) != table.take(order[at - 1], axis=0)).any(axis=1)
    return order, new


def _hashes(table: Floats) -> Ints:
    return np.asarray(table @ np.sin(np.arange(1, table.shape[1] + 1) ** 1.5)).view(np.int64)
