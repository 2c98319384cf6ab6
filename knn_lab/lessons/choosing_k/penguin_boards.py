"""The boards on which a season's penguins are dealt, validated and tested."""

from typing import Any

import numpy as np

from datasets.points import Points
from knn_core import Ints, Rules
from knn_lab.board import Addon, Board, Mark, Panel, Slider, board
from knn_lab.lessons.choosing_k import seal
from knn_lab.lessons.choosing_k.compute import season
from knn_lab.lessons.choosing_k.compute.season import FOLD_KS, KS, PENGUINS
from knn_lab.lessons.choosing_k.scoring_addons import ENDS, judged, rounds, small_notes
from knn_lab.lessons.compute.checked import Checked, tie_notes
from knn_lab.lessons.readouts import Series, trend
from knn_lab.lessons.rings import rings
from knn_lab.scenes.model import Model
from knn_lab.shell.score_colors import HELD_OUT, TRAINING, VALIDATED
from knn_lab.shell.state import PageState

PERCENT = "{:.1%}".format
K_AXIS = "k (log scale)"


def tally(found: Checked, k: int) -> tuple[int, int]:
    """How many predictions are right, and of how many."""
    counts = found.confusion[found.ks == k][0].sum(axis=0)
    return int(counts.trace()), int(counts.sum())


def piles(page: PageState) -> Board:
    def pile(
        title: str, rows: Ints, color: str, score: str, purpose: str, found: Checked | None = None
    ) -> dict[str, Any]:
        rows = rows[np.argsort(PENGUINS.y[rows], kind="stable")]
        words = {"title": title, "color": color, "score": score, "purpose": purpose}
        crossed = np.flatnonzero(found.mistakes[0, rows]) if found else ()
        return words | {"X": PENGUINS.X[rows], "y": PENGUINS.y[rows], "crossed": crossed}

    def score(found: Checked) -> str:
        return "{} of {} right".format(*tally(found, 1)) if page.revealed else "Score: ?"

    if page["together"] or not page.revealed:
        whole = season.undivided()
        purpose = "They vote, and they are also the ones scored."
        stack = pile("All penguins", whole.train, TRAINING, score(whole.training), purpose)
        return _board(
            page, PENGUINS, whole.train, [Addon("piles", {"piles": [stack]}, spoils=False)]
        )

    dealt, trial = season.piles(), season.validated(PENGUINS)
    three = [
        pile(
            "Training set",
            dealt.training,
            TRAINING,
            score(trial.training),
            "Stored, and allowed to vote.",
        ),
        pile(
            "Validation set",
            dealt.validation,
            VALIDATED,
            score(trial.testing),
            "Not stored. Used to compare values of k.",
            trial.testing,
        ),
        pile(
            "Test set",
            dealt.test,
            HELD_OUT,
            f"{len(dealt.test)} sealed",
            "Opened once, when k has been chosen.",
        )
        | {"y": None},
    ]
    addons = [
        Addon("piles", {"piles": three}),
        judged(PENGUINS, dealt.validation, "Validation set", KS[:1], trial.testing.mistakes[:1]),
    ]
    return _board(page, PENGUINS, dealt.training, addons)


def overfitting(page: PageState) -> Board:
    points = season.mislabeled()
    trial = season.validated(points)
    scored = {"Training error": trial.training, "Validation error": trial.testing}
    curves = trend(
        "k",
        KS,
        *(
            Series(name, found.mean("error").tolist(), PERCENT, color)
            for (name, found), color in zip(scored.items(), (TRAINING, VALIDATED), strict=True)
        ),
        title=K_AXIS,
        x_ticks=(1, 3, 9, 31, KS[-1]),
        y_ticks=(0, 0.2, 0.4, 0.6),
        note="From k = 3 on, KNN overrules most of the circled labels. Those count as training "
        "errors.",
        ends=ENDS,
    )
    hollow = judged(points, trial.test, "Validation set", KS, trial.testing.mistakes, "mislabeled")
    circles = rings(points.X[season.slips()], 1.25, width=1.4)
    addons = [hollow, *curves]
    return _board(page, points, trial.train, addons, KS, circles)


def lock_in(page: PageState) -> None:
    seal.keep_open(page, "k")
    board(page, lambda page: unsealed(page) if page["scored"] else sealed(page), follow=True)


def sealed(page: PageState) -> Board:
    trial = season.folded(page["split"])
    found, (known, asked) = trial.validation, trial.folds[page["round"] - 1]
    average, curve = trend(
        "k",
        FOLD_KS,
        Series("Average accuracy", found.mean().tolist(), PERCENT, VALIDATED),
        title=K_AXIS,
        x_ticks=(1, 3, 9, 21, FOLD_KS[-1]),
        y_ticks=(0.75, 0.85, 0.95) if found.mean().max() <= 0.95 else (0.7, 0.85, 1),
        ends=ENDS,
    )
    lock = {
        "button": seal.LOCK,
        "wish": {"scored": 1},
        "note": f"{len(trial.test)} test penguins wait.",
    }
    addons = [
        judged(PENGUINS, asked, f"Fold {page['round']}", FOLD_KS, found.mistakes),
        rounds(trial.folds, page["round"], FOLD_KS, found.mistakes),
        average,
        *([] if page["present"] else [curve]),
        Addon("test_set", lock),
        *small_notes({k: found.tie_note(k) for k in FOLD_KS}),
    ]
    return _board(page, PENGUINS, known, addons, FOLD_KS)


def unsealed(page: PageState) -> Board:
    trial, k = season.folded(page["split"]), page["k"]
    scored = {"Cross-validated accuracy": trial.validation, "Test accuracy": trial.testing}
    counts, best = confusion(page), trial.validation.best_ks()
    tied = [("Tied for best", f"k = {', '.join(map(str, best))}")] if len(best) > 1 else []
    opened = {
        "scores": [
            ("Locked in", f"k = {k}"),
            *([] if page["present"] else tied),
            *((name, PERCENT(found.accuracy(k))) for name, found in scored.items()),
        ],
        "counts": counts,
        "recalls": [f"{recall:.0%}" for recall in counts.diagonal() / counts.sum(axis=1)],
    }
    again = {"split": seal.new_split(page), "scored": 0, "reveal": 0}
    note = "For practice, this deals the same penguins again."
    addons = [
        judged(PENGUINS, trial.test, "Test set", FOLD_KS, trial.testing.mistakes),
        Addon(
            "test_set", {"button": seal.NEW_SPLIT, "wish": again, "note": note, "opened": opened}
        ),
        *small_notes({k: tie_notes(scored, k)}),
    ]
    return _board(page, PENGUINS, trial.train, addons)


def confusion(page: PageState) -> Ints:
    """(true species, predicted species) in the test set."""
    return season.folded(page["split"]).testing.confusion[FOLD_KS.index(page["k"]), 0, :, :-1]


def _board(
    page: PageState,
    points: Points,
    voters: Ints,
    addons: list[Addon],
    ks: tuple[int, ...] = (),
    *marks: Mark,
) -> Board:
    panel = Panel(Model(season.only(points, voters), Rules(k=page["k"])), marks=marks)
    sliders = [Slider("k", "k", ks)] if ks else []
    return Board([panel], sliders, handle="none", table="none", addons=addons)
