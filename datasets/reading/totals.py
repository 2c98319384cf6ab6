"""Rows at the end of a table that only sum up the others, with any label or none."""

import numpy as np
import pandas as pd

_MOST_ROWS = 3
_FEWEST_ABOVE = 5


def count_totals(table: pd.DataFrame) -> int:
    numbers = table.select_dtypes("number").iloc[:, :300]
    for count in range(min(_MOST_ROWS, len(table) - _FEWEST_ABOVE), 0, -1):
        above = table.iloc[:-count]
        if all(
            _sums_up(numbers.iloc[at], numbers.iloc[:-count])
            and not _looks_like_data(table.iloc[at], above)
            for at in range(-count, 0)
        ):
            return count
    return 0


def _sums_up(row: pd.Series, above: pd.DataFrame) -> bool:
    values, rest = row.to_numpy(np.float64), above.to_numpy(np.float64)
    present, sums = ~np.isnan(values), np.nansum(rest, axis=0)
    means = sums / np.maximum((~np.isnan(rest)).sum(axis=0), 1)
    # A sum or a mean that the column holds anyway, such as 0 or 1, proves nothing.
    new = ~(rest == values).any(axis=0)
    is_sum, is_mean = (np.isclose(values, each, rtol=1e-6, atol=0) for each in (sums, means))
    # A mean is often saved rounded, though with more decimals than its column has.
    for digits in range(1, 7):
        coarser = (np.isnan(rest) | (rest == rest.round(digits - 1))).all(axis=0)
        finer = values != values.round(digits - 1)
        is_mean |= coarser & finer & (values == means.round(digits))
    fitting = (is_sum | is_mean).sum()
    enough = 2 * fitting > present.sum() or (is_sum & new).sum() > 1
    return bool(enough and ((is_sum | is_mean) & new).any())


def _looks_like_data(row: pd.Series, above: pd.DataFrame) -> bool:
    """Whether it is complete, and has a label that other rows have too."""
    labels = above.select_dtypes("str")
    return not row.hasnans and any((above[name] == row[name]).any() for name in labels)
