"""The course's steps on measuring: another ruler, weighted votes, and more than two features."""

from functools import partial

import numpy as np

from datasets.penguin_cases import (
    FEATURES,
    LOOKALIKE,
    LOOKALIKE_SPECIES,
    OUTVOTED,
    OUTVOTED_SPECIES,
    TWO_RULERS,
)
from knn_lab.board import board
from knn_lab.lessons.distance import penguin_boards as boards
from knn_lab.lessons.distance.compute.terms import COMPARED, comparisons
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Goal, Guess, Option, Step
from knn_lab.scenes.settings import number, whole
from knn_lab.shell.state import PageState

A, B, EQUAL = "Penguin A", "Penguin B", "Both are equally near"


def _along_the_grid(page: PageState) -> list[float]:
    x, y = page.scene.query
    return list(boards.rival_distances([x], [y], 1).ravel().tolist())


def _nearer_rival(page: PageState) -> str:
    a, b = _along_the_grid(page)
    return EQUAL if a == b else A if a < b else B


def _walk(page: PageState, rival: int) -> str:
    own, other = np.roll(_along_the_grid(page), rival)
    than = "less than" if own < other else "more than" if own > other else "the same as"
    return (
        f"The two gaps to {'AB'[rival]} add up to {own:g} mm. "
        f"That is {than} the {other:g} mm to {'BA'[rival]}."
    )


def _both_walks(page: PageState) -> str:
    a, b = _along_the_grid(page)
    return f"Along the grid, it is {a:g} mm to A and {b:g} mm to B."


RULER = Step(
    "ruler",
    "Changing the ruler",
    intro="Here is a close-up of the chart. So far you have measured in straight lines. "
    "Suppose that you may move only along the grid, as on city streets: first across, then up or "
    "down.",
    question="Along the grid, which penguin is nearer to yours?",
    guess=Guess(
        (
            Option(A, partial(_walk, rival=0)),
            Option(B, partial(_walk, rival=1)),
            Option(EQUAL, _both_walks),
        ),
        _nearer_rival,
        lambda _: {"p": 1.0},
    ),
    body=partial(board, spec=boards.ruler),
    takeaway="A different ruler can pick a different nearest neighbor, and so change the "
    "prediction.",
    explanation="A rule for measuring distance is a [[metric]]. Adding up the gaps gives the "
    "[[Manhattan distance]]. The [[Minkowski distance]] raises each gap to a power p, adds them, "
    "and takes the p-th root. So p = 1 is Manhattan, and p = 2 is Euclidean. Slide p, and watch "
    "the ring turn from a diamond into a circle.",
    **staged(TWO_RULERS, ["p"]),
)


def _named_rightly(page: PageState) -> bool:
    verdict = page.scene.model.explain(page.scene.query).prediction
    return bool(page["w"] > 0 and verdict == OUTVOTED_SPECIES)


def _how_it_stands(page: PageState) -> str:
    share = page.scene.model.explain(page.scene.query).shares.get(OUTVOTED_SPECIES, 0)
    return f"{OUTVOTED_SPECIES} has {share:.0%} of the vote. Try the **Weighting** slider."


def _banded_penguin(page: PageState) -> str:
    if page.scene.query != OUTVOTED.query:
        return (
            f"You have moved away from the banded {OUTVOTED_SPECIES}, whose two nearest neighbors "
            "were outvoted by three farther ones. **Reset** brings you back to it."
        )
    return (
        f"A band on its leg tells you that this penguin is a {OUTVOTED_SPECIES}. Its two nearest "
        "neighbors agree, but with equal votes, three farther ones outvote them."
    )


NEAR_VOTES = Step(
    "near_votes",
    "Weighted votes",
    intro=_banded_penguin,
    question=f"Let near votes count for more, until KNN says {OUTVOTED_SPECIES}.",
    goal=Goal(
        _named_rightly,
        lambda _: {"w": 1.0, "x": OUTVOTED.query[0], "y": OUTVOTED.query[1]},
        _how_it_stands,
    ),
    body=partial(board, spec=boards.near_votes),
    takeaway="When votes are weighted by distance, a few near neighbors can beat many far ones.",
    explanation="This is called [[weighting]]. The usual weight is 1/d, one divided by the "
    "distance, so a neighbor twice as far away gets half the vote. With 1/d² it gets a quarter. "
    "Now drag the test point toward any penguin, and compare the weightings there.",
    **staged(OUTVOTED, ["w"]),
)


def _what_features_do(_: PageState) -> str:
    changes = np.diff([each.distances for each in comparisons()])
    grows, shrinks = (changes > 0).any(), (changes < 0).any()
    return EITHER if grows and shrinks else GROW if grows else SHRINK


def _growth(page: PageState) -> str:
    two, four = comparisons()[page["other"] - 1].distances[[1, -1]]
    return f"A square is never negative. The distance goes from {two:.2f} to {four:.2f}."


GROW, SHRINK, EITHER = "It can only grow", "It can only shrink", "It can go either way"

FOUR_FEATURES = Step(
    "four_features",
    "Four features",
    intro="You also measured bill depth and body mass. No plot can show four features, but the "
    "distance formula works for any number of them. Each feature is "
    "[[standardized|standardization]] first, so that grams cannot drown out millimeters.",
    question="When two more squared gaps are added in, what can happen to the distance?",
    guess=Guess(
        (
            Option(GROW, _growth),
            Option(SHRINK, "Even a feature in which two penguins match exactly only adds 0."),
            Option(EITHER, "A gap can be negative, but its square never is."),
        ),
        _what_features_do,
        lambda _: {"features": len(FEATURES)},
    ),
    body=partial(board, spec=boards.four_features),
    takeaway="Every feature adds one squared gap to the sum. The distance is the square root of "
    "that sum.",
    explanation="This is the [[Euclidean distance]]. The sign **Σ** (sigma) means “add up”, here "
    "once for each feature j. On the plot, yours looks like a Gentoo, but it is really a "
    f"{LOOKALIKE_SPECIES}. Slide **Compare with** to its end: by all four features, its nearest "
    f"neighbor is a {LOOKALIKE_SPECIES} too.",
    **staged(
        LOOKALIKE,
        (),
        whole("features", len(FEATURES), 1, len(FEATURES)),
        whole("other", 1, 1, COMPARED + 1),
        # The sums are this penguin's, so it stays where it is.
        *(number(name, at, at, at) for name, at in zip("xy", LOOKALIKE.query, strict=True)),
    ),
)
