"""How KNN decides: measure, sort, take k, vote."""

from functools import partial

from datasets.worked import DOGS_AND_HORSES, FOUR_POINTS
from knn_lab.board import board
from knn_lab.lessons.arithmetic_words import TIE
from knn_lab.lessons.compute.working import STAGES
from knn_lab.lessons.how_it_works import boards as how
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Guess, Step
from knn_lab.scenes.settings import choice

NAMES = FOUR_POINTS.points.names
SPOT = ("x", "y")  # the four steps are one example, so the test point stays where it was left

STEPS = (
    Step(
        "measure",
        "1. Measure",
        "A to D are training points, of known class. Which is nearest the ringed test point?",
        partial(board, spec=how.measure),
        "To classify the test point, KNN first measures. Drag it: the distances follow.",
        Guess((*NAMES, TIE), how.in_place(1)),
        keeps=SPOT,
        **staged(FOUR_POINTS, (), choice("point", "a", [name.lower() for name in NAMES])),
    ),
    Step(
        "sort",
        "2. Sort",
        "Line the training points up, nearest first. Which one comes third?",
        partial(board, spec=how.sort),
        "Sorting turns distances into places. Points equally far share a place.",
        Guess((*NAMES, TIE), how.in_place(3)),
        keeps=SPOT,
        **staged(FOUR_POINTS),
    ),
    Step(
        "take",
        "3. Take k",
        "k is how many of the nearest points get a vote. How many voters are Blue?",
        partial(board, spec=how.take),
        "You choose k. The ring grows until it holds k points: the neighbors.",
        Guess(("0", "1", "2"), how.blue_voters),
        keeps=(*SPOT, "k"),
        **staged(FOUR_POINTS, ("k",)),
    ),
    Step(
        "vote",
        "4. Vote",
        "Each of the k nearest points votes for its own class. Which class wins?",
        partial(board, spec=how.vote),
        "The most votes win. Weighting by 1/d makes a vote worth 1 ÷ its distance.",
        Guess(("Red", "Blue", TIE), how.winner),
        keeps=(*SPOT, "k"),
        **staged(FOUR_POINTS, ("k", "w")),
    ),
    Step(
        "probability",
        "Probability",
        "Big dogs and miniature horses. Which do the k nearest say the test point is?",
        partial(board, spec=how.probability),
        "The nearest has just one vote. A share of the votes estimates a probability.",
        Guess(("Dog", "Horse", TIE), how.winner),
        **staged(DOGS_AND_HORSES, ("k",)),
    ),
    Step(
        "storing",
        "Training",
        "How many distances does plain KNN measure while it trains?",
        partial(board, spec=how.storing),
        "Training is just storing the rows. Move one: there is nothing to retrain.",
        Guess(("None", "One per point", "One per pair of points"), lambda _: "None"),
        **staged(FOUR_POINTS, ("k", "edits")),
    ),
    Step(
        "source",
        "The code",
        "What do the four steps look like in Python?",
        how.source,
        "These lines come from the very code that answered you on every board.",
        keeps=(*SPOT, "k"),
        **staged(FOUR_POINTS, ("k", "w"), choice("part", "measure", STAGES)),
    ),
)
