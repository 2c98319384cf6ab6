"""The working for a pasted table, as HTML. All of the user's text is escaped."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from knn_core import Floats
from knn_lab.lessons.distance.compute.pasted import Pasted
from knn_lab.lessons.distance.compute.worked import Worked
from knn_lab.scenes.wording import tie_notice
from knn_lab.shell.palette import SHAPES, styles

_STYLE = Path(__file__).with_suffix(".css").read_text("utf-8")
_GLYPHS = dict(zip(SHAPES, "●▲■◆★▼✚✖⬟⬢", strict=True))
_GAP = "<var>x</var><sub>j</sub> − <var>t</var><sub>j</sub>"
_SIGMA = "<b>Σ</b><sub>j</sub>"
_FORMULAS = {1: f"{_SIGMA} |{_GAP}|", 2: f'√<span class="under">{_SIGMA} ({_GAP})²</span>'}
_SCALINGS = {
    "zscore": "Subtract the mean, then divide by the standard deviation (taken over n, not n − 1)",
    "minmax": "Subtract the smallest value, then divide by the range",
}


def figure(value: float) -> str:
    """Three decimals at most, or three digits of a small number."""
    value = round(value, 12)
    text = f"{value:z.3g}" if abs(value) < 0.1 else f"{round(value, 3):.14g}"
    return text.replace("-", "−")


def worksheet(table: Pasted, worked: Worked, scale: str, k: int, brief: bool = False) -> str:
    """k: as it was asked for. brief: for a projector, which has no room for remarks."""
    classes = [str(label) for label in sorted(set(table.labels.tolist()))]
    marked = {
        name: f'<span aria-hidden="true" style="color: {color}">{_GLYPHS[shape]}</span> '
        f"{escape(name)}"
        for name, (color, shape) in zip(classes, styles(classes), strict=True)
    }
    found = worked.found
    votes = sorted(found.tally.items(), key=lambda each: -each[1])
    tally = ", ".join(f"{count:g} for {escape(str(label))}" for label, count in votes)
    ties = tie_notice(found, worked.rules)
    if worked.theirs != found.prediction:
        ties += f" scikit-learn picks other neighbors here, and predicts {worked.theirs}."
    remarks = "".join(f"<li>{escape(line)}</li>" for line in _remarks(table, worked, scale, k))
    return (
        f'<style>{_STYLE}</style><div class="worksheet"><div class="outcome">'
        f'<p role="status"><span class="verdict">Predicted: <b>{marked[str(found.prediction)]}'
        f"</b></span> Votes at k = {worked.rules.k}: {tally}. <b>{escape(ties)}</b></p>"
        f'<p class="formula"><var>d</var> = {_FORMULAS[int(worked.rules.p)]}</p></div>'
        f"{_table(table, worked, marked, scale)}{'' if brief else f'<ul>{remarks}</ul>'}</div>"
    )


def _table(table: Pasted, worked: Worked, marked: dict[str, str], scale: str) -> str:
    squared = worked.rules.p == 2
    heads = [
        "Values" if scale == "none" else "Scaled values",
        "Gaps",
        "Squares" if squared else "Without signs",
        "Sum, Σ",
        "Distance",
        "Rank",
        "Vote",
    ]

    def line(name: str, look: str, cells: Iterable[str]) -> str:
        # On a phone each row is a card, whose cells name themselves.
        filled = (
            f'<td data-head="{head}">{cell}</td>' for head, cell in zip(heads, cells, strict=True)
        )
        return f'<tr class="{look}"><th scope="row">{name}</th>{"".join(filled)}</tr>'

    point, *values = _aligned([worked.point, *worked.X])
    gaps, terms = _aligned(worked.gaps), _aligned(worked.terms, " +")
    lines = [line("Test point, <var>t</var>", "test", [point, *[""] * (len(heads) - 1)])]
    for row, name in enumerate(table.names):
        label, votes = marked[str(table.labels[row])], row in worked.found.neighbors
        cells = (
            values[row],
            gaps[row],
            terms[row],
            figure(worked.terms[row].sum()),
            figure(worked.distances[row]),
            f"{worked.ranks[row]}{' (tie)' * bool(worked.tied[row])}",
            label if votes else "",
        )
        lines.append(line(f"{escape(name)}&ensp;{label}", "votes" if votes else "", cells))
    top = "".join(f'<th scope="col">{head}</th>' for head in ("Row, <var>x</var>", *heads))
    return (
        '<div class="rows" tabindex="0" role="region" aria-label="The working, row by row">'
        f"<table><thead><tr>{top}</tr></thead><tbody>{''.join(lines)}</tbody></table></div>"
    )


def _aligned(rows: Iterable[Floats], between: str = ",") -> list[str]:
    """Each row's numbers, with every feature as wide as its widest."""
    texts = [[figure(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return [
        f"{between} ".join(
            f'<span class="number" style="min-width: {width}ch">{text}</span>'
            for text, width in zip(row, widths, strict=True)
        )
        for row in texts
    ]


def _remarks(table: Pasted, worked: Worked, scale: str, k: int) -> list[str]:
    remarks = [
        f"The features are {', '.join(table.features)}, in that order. "
        f"The labels come from {table.label}.",
        *table.notes,
    ]
    if table.point_in_table:
        remarks.append("The row with no label is the test point, in place of the one in the box.")
    if k > worked.rules.k:
        remarks.append(f"k cannot be more than the number of rows, so it is {worked.rules.k}.")
    if scale != "none":
        sums = (
            f"({name} {'+' if shift < 0 else '−'} {figure(abs(shift))}) ÷ {figure(spread)}"
            for name, shift, spread in zip(
                table.features, worked.shifts, worked.spreads, strict=True
            )
        )
        remarks.append(
            f"{_SCALINGS[scale]}: {'; '.join(sums)}. These come from the rows alone, and the test "
            "point is scaled with the same numbers."
        )
    return remarks
