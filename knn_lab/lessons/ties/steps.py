"""Ties: for the last place among the neighbors, and in the vote."""

from functools import partial

from datasets.worked import CASCADE, DISTANCE_TIE, TELECOM, VOTING_TIE
from knn_lab.board import board
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Goal, Guess, Option, Step
from knn_lab.lessons.ties import answers, boards, course
from knn_lab.lessons.ties.answers import AGREE, DEPENDS, DIFFER, STILL_TIED
from knn_lab.lessons.ties.compute.ties import TOOLS
from knn_lab.lessons.ties.course_sheets import ORDERS
from knn_lab.lessons.ties.sheets import ROUNDS, RUNS
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import choice, whole

STEPS = (
    Step(
        "last_place",
        "A tie for last place",
        "Look closely at the ring. Which species does KNN give the new penguin?",
        partial(board, spec=course.last_place),
        "When neighbors tie for the last place, the mere order of the rows can decide the answer.",
        Guess(
            (
                course.species_option("Adelie", "written"),
                course.species_option("Chinstrap", "reversed"),
                course.species_option(course.EITHER, "written"),
            ),
            course.species,
        ),
        intro="Your notebook lists your penguins, one in each row. You zoom in on them, and let "
        "the 5 nearest vote on a new one. The ring marks fifth place.",
        explanation="In a [[distance tie]], several points are equally far away and there is not "
        "room for all of them. KNN needs an extra rule: take the earliest row, draw lots, or "
        "let them all vote. Rounded measurements, like whole millimeters, make such ties likelier.",
        **staged(course.LAST_PLACE, (), choice("list", "written", ORDERS)),
    ),
    Step(
        "tied_vote",
        "A tied vote",
        "Drag the new penguin to a spot where the vote is a draw.",
        partial(board, spec=course.tied_vote),
        "A tied vote has no right answer. The winner comes from a rule that someone chose.",
        goal=Goal(course.is_draw, course.a_draw, course.how_the_vote_stands),
        intro="This time you let the 4 nearest penguins vote. "
        "With an even number of voters, the vote can split down the middle.",
        explanation="In a [[voting tie]], two classes share the most votes. Stripes show where a "
        "tie matters. You can take the label that is first in the alphabet, follow the nearest "
        "voter, or shrink k by dropping the farthest. An odd k avoids tied votes with two "
        "classes, but three can still split 2, 2 and 1.",
        **staged(course.TIED_VOTE, ("vties",)),
    ),
    Step(
        "distance",
        "Distance tie rules",
        "Only five neighbors may vote, and the ring marks fifth place. Which class wins?",
        partial(board, spec=boards.distance),
        "In a tie for the last place, row order or luck can decide.",
        Guess(
            (
                answers.distance_option("Circle", "first"),
                answers.distance_option("Star", "all"),
                answers.distance_option(DEPENDS, "first"),
            ),
            answers.distance_winner,
        ),
        intro="Here are circles and stars on a grid, where equal distances are common. "
        "A dashed line from the [[test point]] marks each point that ties for the last place.",
        explanation="There are three usual rules for a [[distance tie]]. **First row** takes the "
        "points that come first in the data, so shuffling the rows can change the answer. "
        "**Random** draws lots. **All vote** ignores the order, but then more than k points vote.",
        **staged(DISTANCE_TIE, ("dties", "draw"), whole("order", 0, 0, MAX_SEED)),
    ),
    Step(
        "voting",
        "Voting tie rules",
        "Six neighbors vote. Which class wins?",
        partial(board, spec=boards.voting),
        "When the vote is tied, sensible rules can name different winners.",
        Guess(
            (
                answers.vote_option("Circle", "first-label"),
                answers.vote_option("Star", "nearest"),
                answers.vote_option(DEPENDS, "first-label"),
            ),
            answers.vote_winner,
        ),
        intro="Each of the six points nearest to the [[test point]] gets one vote. "
        "The numbers are their distances.",
        explanation="A [[voting tie]] needs one more rule. **Nearest** follows the closest voter. "
        "**Weight by 1/d** makes a vote worth 1 divided by its distance. **Shrink k** drops the "
        "farthest voter. **First label** and **Random** ignore distance, and **Abstain** gives "
        "no answer.",
        **staged(VOTING_TIE, ("vties", "draw")),
    ),
    Step(
        "cascade",
        "One rule after another",
        "If the six votes tie, weight each by 1/d. Who leads then?",
        partial(board, spec=boards.cascade),
        answers.cascade_takeaway,
        Guess(
            tuple(map(answers.cascade_option, ("Circle", "Star", STILL_TIED))),
            answers.weighted_leader,
            lambda _: {"round": 2},
        ),
        intro="[[Weighting]] by 1/d makes a vote worth 1 divided by its distance: a neighbor 2 "
        "away counts 1/2, and one 10 away counts 1/10. The numbers are distances.",
        explanation="A rule for breaking ties can end in a tie itself, so rules are chained into "
        "a cascade. Count the votes. If they tie, weight them. If the weights tie too, drop the "
        "farthest voter and count again. This always ends, because a single voter cannot tie.",
        **staged(CASCADE, (), whole("round", 2, 1, ROUNDS)),
    ),
    Step(
        "odd",
        "Ties in scikit-learn",
        "The three nearest customers vote. Which plan does scikit-learn predict?",
        boards.odd,
        "An odd k can tie three ways, and scikit-learn then goes by the alphabet.",
        Guess(tuple(map(answers.plan_option, TELECOM.points.classes)), answers.sklearn_plan),
        intro="These phone customers are on three plans, called Basic, E and Plus. scikit-learn, "
        "the usual Python library for KNN, settles a tied vote by the labels, not by distance.",
        explanation="scikit-learn gives a [[voting tie]] to the label that sorts first, without a "
        "warning, even if that neighbor is the farthest. So renaming a class can change a "
        "prediction. [[Weighting]] the votes by 1/distance makes tied votes rare.",
        **staged(TELECOM, (), choice("run", "basic", RUNS)),
    ),
    Step(
        "area",
        "Does an odd k help?",
        "k is odd and each neighbor has one vote. When can the vote still tie?",
        partial(board, spec=boards.area),
        "With two classes, an odd k rules out a tied vote. With three, any k from 2 up can tie.",
        Guess(answers.when_options(), answers.odd_ties, answers.odd_tie_shown),
        intro="A common tip is to choose an odd k, so that the vote cannot tie. "
        "Think of the ways in which 3 or 5 votes can be split among the classes.",
        explanation="Stripes show where a tie matters, and the chart shows how much of the board "
        "has a [[voting tie]] at each k. Three classes can split 3 votes as 1, 1, 1, or 5 votes as "
        "2, 2, 1. And no choice of k rules out a [[distance tie]] for the last place, short of all "
        "the points.",
        **staged(boards.MIXED, (), whole("k", 3, 1, boards.KS[-1]), whole("classes", 3, 2, 3)),
    ),
    Step(
        "tools",
        "Other tools",
        "With k = 5, four KNN tools get the same points. Do they agree?",
        boards.tools,
        "Each tool breaks ties its own way, so report the tool along with k.",
        Guess(
            (Option(AGREE, answers.tools_reply), Option(DIFFER, answers.tools_reply)),
            answers.tools_agree,
        ),
        intro="scikit-learn and MATLAB let exactly k points vote. R, and Weka with its rescaling "
        "turned off, also let in every point that ties for the last place.",
        explanation="If your homework and your software disagree, look for a [[distance tie]] or "
        "a [[voting tie]] before you look for a bug. R is sure to count only exact ties. Weka "
        "rescales every feature by default, which can undo a tie, as it does where this test point "
        "starts.",
        **staged(DISTANCE_TIE, ("draw",), choice("tool", "sklearn", TOOLS)),
    ),
)
