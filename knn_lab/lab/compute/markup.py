"""Tables and pictures as HTML, for the page and the report. All text is escaped here."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd
from PIL import Image

from knn_core import Floats, Ints
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.words import amount, percent

STYLE = (Path(__file__).parent.parent / "lab.css").read_text("utf-8")
_LONGEST_CELL = 120


def cell(value: object) -> str:
    if pd.isna(value):
        return "–"
    text = f"{value:.10g}" if isinstance(value, float) else str(value)
    return text if len(text) <= _LONGEST_CELL else text[: _LONGEST_CELL - 1] + "…"


def table(name: str, heads: Iterable[object], rows: Iterable[Iterable[object]]) -> str:
    """`name` is for screen readers. The first cell of each row names the row."""
    head = "".join(f'<th scope="col">{escape(cell(each))}</th>' for each in heads)
    body = ""
    for first, *rest in rows:
        cells = "".join(f"<td>{escape(cell(each))}</td>" for each in rest)
        body += f'<tr><th scope="row">{escape(cell(first))}</th>{cells}</tr>'
    return _scrolling(name, "lab-table", f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>")


def matrix(name: str, counts: Ints, classes: Sequence[str]) -> str:
    """A confusion matrix, shaded by each cell's share of its row. Long names wrap."""
    names = [escape(each) for each in classes]
    head = "".join(f'<th scope="col">{each}</th>' for each in names)
    body = ""
    for true, row in enumerate(counts.tolist()):
        total = max(sum(row), 1)
        cells = "".join(
            f'<td class="{"right" if at == true else "wrong" if count else "none"}" '
            f'style="--share:{count / total:.2f}">{count:,}</td>'
            for at, count in enumerate(row)
        )
        body += f'<tr><th scope="row">{names[true]}</th>{cells}</tr>'
    top = (
        f'<tr><td></td><th class="axis" scope="colgroup" colspan="{len(names)}">Predicted</th></tr>'
    )
    corner = '<th class="axis" scope="col">True</th>'
    return _scrolling(
        name,
        "lab-matrix" + " many" * (len(names) > 5),
        f"<thead>{top}<tr>{corner}{head}</tr></thead><tbody>{body}</tbody>",
    )


def _scrolling(name: str, kind: str, inside: str) -> str:
    return (
        f'<div class="lab-scroll" tabindex="0" role="region" aria-label="{escape(name)}">'
        f'<table class="{kind}">{inside}</table></div>'
    )


def bullets(lines: Iterable[str]) -> str:
    return f'<ul class="lab-notes">{"".join(f"<li>{escape(line)}</li>" for line in lines)}</ul>'


def pictures(pixels: Floats, captions: Iterable[str]) -> str:
    """Each row of pixels as a square picture, with the highest values darkest."""
    pixels = np.nan_to_num(pixels)
    side, figures = round(pixels.shape[1] ** 0.5), ""
    grays = 255 - 255 * (pixels - pixels.min()) / (np.ptp(pixels) or 1)
    for row, caption in zip(grays.astype(np.uint8), map(escape, captions), strict=True):
        Image.fromarray(row.reshape(side, side)).save(file := io.BytesIO(), "PNG")
        source = f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
        figures += f'<figure><img src="{source}" alt=""><figcaption>{caption}</figcaption></figure>'
    return f'<div class="lab-pictures">{figures}</div>'


def confusion_on_test(study: Study) -> str:
    counts = scoring.class_scores(study).confusion
    return matrix("Confusion matrix of the test set", counts, study.problem.class_names)


def scores_on_test(study: Study) -> str:
    """Precision, recall and F1 for each class, or the errors beside the baseline's."""
    if study.problem.regression:
        both = {
            "KNN": scoring.regression_scores(study),
            "Always the average": scoring.baseline_scores(study),
        }
        errors = [
            [who, amount(found.rmse), amount(found.mae), amount(round(found.r2, 3))]
            for who, found in both.items()
        ]
        return table("Errors on the test set", ["Guess", "RMSE", "MAE", "R²"], errors)
    scores = scoring.class_scores(study)
    shares = (map(percent, each) for each in (scores.precision, scores.recall, scores.f1))
    rows = zip(study.problem.class_names, *shares, scores.confusion.sum(axis=1), strict=True)
    return table("Scores of each class", ["Class", "Precision", "Recall", "F1", "Rows"], rows)
