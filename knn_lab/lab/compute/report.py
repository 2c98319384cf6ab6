"""A one-page report to hand in: one HTML file that needs no network and runs no script."""

from html import escape

import numpy as np

from datasets.reading.spelling import quoted
from knn_core import Floats
from knn_lab.lab.compute import looks, markup, summary
from knn_lab.lab.compute.plan import Role
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.words import counted, listed

MOST_LINES = 8  # of each list, so that it stays one page
_STYLE = """
@page { margin: 12mm }
body { font: 12px/1.35 system-ui, sans-serif; color: #16202b; max-width: 186mm; margin: 1em auto }
h1 { font-size: 1.5em; margin: 0 } h2 { font-size: 1.1em; margin: 0.9em 0 0.25em }
p { margin: 0.25em 0 } svg { width: 100%; max-width: 110mm } * { print-color-adjust: exact }
.pair { display: flex; flex-wrap: wrap; gap: 0 2em } .pair > * { flex: 1 1 70mm }
.lab-scroll { overflow: visible }
.lab-scroll :is(th, td) { padding: 0.15em 0.4em; min-width: 0; height: auto }
"""


def report(study: Study, title: str, attempts: list[looks.Look]) -> bytes:
    problem, plan = study.problem, study.plan
    left_out = [f"{quoted(name)} {reason}." for name, reason in problem.left_out.items()]
    data = [
        f"{summary.row_counts(problem.data, study)} {problem.data.credit}",
        *_first(summary.all_notes(study)),
    ]
    choices = [
        f"The target is {quoted(problem.target)}.",
        *(
            f"{kind}: {listed(names, 15)}."
            for kind, role in (("Numbers", Role.NUMBER), ("Categories", Role.CATEGORY))
            if (names := problem.named(role))
        ),
        *_first([f"Not a feature: {line}" for line in left_out]),
        *[f"Stand-ins count as missing in {listed(plan.gaps)}." for _ in plan.gaps[:1]],
        f"{summary.split_sizes(study)} The seed is {plan.seed}.",
        f"The model has {summary.settings(study)}.",
        *[
            f"The positive class is {quoted(problem.class_names[study.positive])}."
            for _ in range(study.has_cutoff)
        ],
        *[f"It keeps the {plan.keep_best} strongest columns."] * bool(plan.keep_best),
    ]
    shown = [*attempts[:1], *attempts[1:][1 - MOST_LINES :]]
    matrix = "" if problem.regression else markup.confusion_on_test(study)
    scores = markup.scores_on_test(study) if len(problem.classes) <= 4 else ""
    verdict = f"{looks.with_look(attempts, study)[1].name}. {summary.verdict(study)}"
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>KNN report: {escape(title)}</title><style>{markup.STYLE}{_STYLE}</style>
<h1>KNN report: {escape(title)}</h1>
<p><b>{escape(verdict)}</b> {escape(looks.caution(attempts))}</p>
<h2>Data</h2>{markup.bullets(data)}
<h2>Choices</h2>{markup.bullets(choices)}
<h2>Attempts</h2>{looks.as_table(shown, study)}
<div class="pair">
<div><h2>The {summary.measure(study)} at each k</h2>{_curve(study)}</div>
<div><h2>The test set</h2>{matrix}{scores}</div>
</div></html>""".encode()


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LINES
    return lines[:MOST_LINES] + [f"The lab lists {counted(more, 'more line')}."] * (more > 0)


def _curve(study: Study) -> str:
    ks, k = study.search.ks, study.rules.k
    validated, training = study.search.curve(study.rules).mean(axis=1), study.training_curve
    low, high = np.min([validated, training]), np.max([validated, training])
    across = np.interp(ks, (1, max(ks[-1], 2)), (60, 390))

    def up(scores: Floats) -> Floats:
        return np.asarray(170 - 145 * (scores - low) / ((high - low) or 1))

    def line(scores: Floats, dashes: str) -> str:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(across, up(scores), strict=True))
        return f'<polyline points="{points}" stroke-dasharray="{dashes}"/>'

    legend = f"Solid: {summary.validation_name(study).lower()}. Dashed: training. Ring: k = {k}."
    return f"""<svg viewBox="0 0 400 200" role="img" aria-label="{legend}" font-size="12">
<g fill="none" stroke="currentColor" stroke-width="1.5">
<path d="M54 20V176H394" stroke-width="0.5"/>{line(validated, "none")}{line(training, "4 3")}
<circle cx="{across[k - 1]:.1f}" cy="{up(validated)[k - 1]:.1f}" r="5"/></g>
<text x="54" y="12">{legend}</text><text x="56" y="192">k = 1</text>
<g text-anchor="end"><text x="394" y="192">k = {ks[-1]}</text>
<text x="50" y="29">{summary.spelled(study, high)}</text>
<text x="50" y="174">{summary.spelled(study, low)}</text></g></svg>"""
