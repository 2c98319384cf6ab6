"""How KNN decides. After the opening steps, one prediction is worked out by hand."""

from collections.abc import Callable
from functools import partial

from datasets.worked import DOGS_AND_HORSES, FOUR_POINTS
from knn_lab.board import board
from knn_lab.lessons.arithmetic_words import TIE
from knn_lab.lessons.how_it_works import boards, replies
from knn_lab.lessons.how_it_works.compute.plain import PARTS
from knn_lab.lessons.how_it_works.opening import OPENING
from knn_lab.lessons.how_it_works.source import source
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Guess, Option, Step
from knn_lab.scenes.settings import choice
from knn_lab.shell.state import PageState

NAMES = FOUR_POINTS.points.names
SPOT = ("x", "y")  # the four steps are one example, so the test point stays where it was left


def _options(reply: Callable[[str, PageState], str], *texts: str) -> tuple[Option, ...]:
    return tuple(Option(text, partial(reply, text)) for text in texts)


STEPS = (
    *OPENING,
    Step(
        "measure",
        "1. Measure",
        "Which formula gives the straight-line distance between any two points?",
        partial(board, spec=boards.measure),
        "KNN first measures the distance from the test point to every training point.",
        Guess(
            _options(replies.by_formula, replies.SUM, replies.SQUARES, replies.ROOT),
            lambda _: replies.ROOT,
        ),
        keeps=SPOT,
        intro="Now work out one prediction by hand. A to D are the [[training set]], and the “?” "
        "is the [[test point]]. From the “?” to each of them there is a gap across and a gap up or "
        "down.",
        explanation="Square each gap, add the squares, and take the square root. This is "
        "Pythagoras's theorem, and the result is the [[Euclidean distance]]. Drag the test point, "
        "or pick another row, and the arithmetic follows.",
        **staged(FOUR_POINTS, (), choice("point", "a", [name.lower() for name in NAMES])),
    ),
    Step(
        "sort",
        "2. Sort",
        "Line the four points up, nearest first. Which one comes third?",
        partial(board, spec=boards.sort),
        "Sorting turns distances into places. Points that are equally far share a place.",
        Guess(_options(replies.place_of, *NAMES, TIE), replies.third),
        keeps=SPOT,
        intro="Only the training points nearest to the [[test point]] will get a vote, so KNN next "
        "puts them in order of distance.",
        explanation="The order decides who gets a vote. It belongs to this one test point, so KNN "
        "measures and sorts again for every new case. Drag the test point, and watch the points "
        "change places.",
        **staged(FOUR_POINTS),
    ),
    Step(
        "take",
        "3. Take k",
        "How many of the k nearest points are Blue?",
        partial(board, spec=boards.take),
        "The k nearest points are the neighbors. The rest have no say in this prediction.",
        Guess(_options(replies.blue_points, "0", "1", "2"), replies.blue_voters),
        keeps=(*SPOT, "k"),
        intro="You choose [[k]], the number of points that get a vote. KNN takes that many from "
        "the front of the sorted list.",
        explanation="The ring reaches just as far as the last neighbor, so it has no fixed size. "
        "It is small where points are crowded, and large where they are sparse. Change k, or drag "
        "the test point, to see it adjust.",
        **staged(FOUR_POINTS, ("k",)),
    ),
    Step(
        "vote",
        "4. Vote",
        "Which class wins the vote?",
        partial(board, spec=boards.vote),
        "The class with the largest total of votes is the prediction.",
        Guess(_options(replies.votes_for, "Red", "Blue", TIE), replies.winner),
        keeps=(*SPOT, "k"),
        intro="Each of the k neighbors votes for its own [[class]]. With uniform [[weighting]], "
        "every vote counts 1. With 1/d weighting, a vote counts 1 divided by that neighbor's "
        "distance d.",
        explanation="Uniform votes are the usual choice. Move the Weighting slider to 1/d, and a "
        "neighbor at half the distance has twice the say. At 1/d² the distance is squared, so it "
        "has four times the say.",
        **staged(FOUR_POINTS, ("k", "w")),
    ),
    Step(
        "probability",
        "Probability",
        "Do the k nearest animals vote for a dog or a horse?",
        partial(board, spec=boards.probability),
        "Even the nearest neighbor has just one vote. A class's share of the votes estimates its "
        "probability.",
        Guess(_options(replies.votes_for, "Dog", "Horse", TIE), replies.winner),
        intro="Big dogs and miniature horses can be much the same size. The “?” is an animal of "
        "which you know only the weight and the height. Count all k of its neighbors.",
        explanation="The [[vote share]] is P(class) ≈ (1/k) Σ I(yᵢ = class). The indicator I is 1 "
        "if neighbor i has that label y, and 0 if not, so the sum Σ counts the class's votes. It "
        "is a rough estimate: at k = 1 it can only be 0% or 100%.",
        **staged(DOGS_AND_HORSES, ("k",)),
    ),
    Step(
        "storing",
        "Training",
        "How many distances must KNN measure during training?",
        partial(board, spec=boards.storing),
        "For KNN, training is only storing the rows. All the work is done when it predicts.",
        Guess(
            (
                Option("None", "Every distance starts at the test point, and there is none yet."),
                Option(
                    "One per point",
                    "That is what one prediction takes. Where would those distances start from?",
                ),
                Option(
                    "One per pair of points",
                    "The vote never uses the distance between two training points.",
                ),
            ),
            lambda _: "None",
        ),
        intro="Training is the work that a method does on its [[training set]] before any test "
        "point arrives. Think about which distances the four steps needed.",
        explanation="This is why KNN is called [[lazy learning]]: the table is the whole model. "
        "Move or add a training point, and the next prediction uses it, with nothing to retrain. "
        "The price is that plain KNN measures to every row for each prediction.",
        **staged(FOUR_POINTS, ("k", "edits")),
    ),
    Step(
        "source",
        "The code",
        "What do the four steps look like in Python?",
        source,
        "Measure, sort, take k and vote: all of KNN fits in one short function.",
        keeps=(*SPOT, "k"),
        intro="This function gets the training points, their labels, a test point and k. Pick a "
        "part to see what it works out.",
        explanation="Libraries add faster searches and more options, but the idea is the same. To "
        "make it stick, write it yourself: the notebook opens in Jupyter or Colab, and checks each "
        "of your functions.",
        **staged(FOUR_POINTS, ("k", "w"), choice("part", "measure", PARTS)),
    ),
)
