"""Ties: for the last place among the neighbors, and in the vote."""

from functools import partial

from datasets.worked import CASCADE, DISTANCE_TIE, TELECOM, VOTING_TIE
from knn_lab.board import board
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Guess, Step
from knn_lab.lessons.ties import boards as ties
from knn_lab.lessons.ties.compute.ties import TOOLS
from knn_lab.lessons.ties.sheets import ROUNDS, RUNS
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import choice, whole

STEPS = (
    Step(
        "distance",
        "Distance tie",
        "Only five neighbors may vote, and the ring marks fifth place. Which class wins?",
        partial(board, spec=ties.distance),
        "In a tie for the last place, row order or luck can decide.",
        Guess(("Circle", "Star", ties.DEPENDS), ties.distance_winner),
        **staged(DISTANCE_TIE, ("dties", "draw"), whole("order", 0, 0, MAX_SEED)),
    ),
    Step(
        "voting",
        "Voting tie",
        "Six neighbors vote. Which class wins?",
        partial(board, spec=ties.voting),
        "A tied vote has no right answer, only a rule someone chose.",
        Guess(("Circle", "Star", ties.DEPENDS), ties.vote_winner),
        **staged(VOTING_TIE, ("vties", "draw")),
    ),
    Step(
        "cascade",
        "Cascade",
        "If the six votes tie, weight each by 1/d, one over its distance. Who leads?",
        partial(board, spec=ties.cascade, follow=True),
        ties.cascade_takeaway,
        Guess(("Circle", "Star", ties.STILL_TIED), ties.weighted_leader, lambda _: {"round": 2}),
        **staged(CASCADE, (), whole("round", 2, 1, ROUNDS)),
    ),
    Step(
        "odd",
        "Odd k",
        "Phone plans “Basic”, “E” and “Plus”. At k = 3, which does scikit-learn predict?",
        ties.odd,
        "An odd k can tie three ways, and scikit-learn then goes by the alphabet.",
        Guess(TELECOM.points.classes, ties.sklearn_plan),
        **staged(TELECOM, (), choice("run", "basic", RUNS)),
    ),
    Step(
        "area",
        "How often",
        "k is odd and each neighbor has one vote. When can the vote still tie?",
        partial(board, spec=ties.area),
        "Hatching marks ties. An odd k stops them only for two classes.",
        Guess(ties.WHEN, ties.odd_ties, ties.odd_tie_shown),
        **staged(ties.MIXED, (), whole("k", 3, 1, ties.KS[-1]), whole("classes", 3, 2, 3)),
    ),
    Step(
        "tools",
        "Real tools",
        "Four KNN tools get the same points, all with k = 5. Do they agree?",
        ties.tools,
        "Each tool breaks ties its own way, so report the tool along with k.",
        Guess((ties.AGREE, ties.DIFFER), ties.tools_agree),
        **staged(DISTANCE_TIE, ("draw",), choice("tool", "sklearn", TOOLS)),
    ),
)
