"""The lesson plans. A test checks each expectation against its scene."""

from dataclasses import dataclass
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Stop:
    title: str
    minutes: int
    link: str  # a route and its settings
    ask: str
    expect: str
    belief: str  # the wrong one that it targets

    @property
    def route(self) -> str:
        return self.link.partition("?")[0]

    @property
    def params(self) -> dict[str, str]:
        return dict(parse_qsl(self.link.partition("?")[2]))


OPENER = Stop(
    "Guess first",
    3,
    "playground?x=2.75&y=2.75&hide=answer",
    "Which class is the ringed point? Take a show of hands, then reveal and lower k to 1.",
    "Blue, by 4 votes to 1, although the nearest point is Green. At k = 1 it turns Green.",
    "The nearest point decides.",
)
MEASURE = Stop(
    "Measure",
    3,
    "how_it_works?step=measure",
    "Work out the four distances on paper. Which point is nearest the test point?",
    "2.24, 1, 1 and 4.47. B and C tie, so there is no single nearest point.",
    "There is always one nearest neighbor.",
)
VOTE = Stop(
    "Vote",
    3,
    "how_it_works?step=vote",
    "The three nearest vote. Who wins? What did the model have to learn beforehand?",
    "Red, 2 to 1. It learned nothing: it measures, sorts and counts when it is asked.",
    "KNN fits a line or a formula to the data.",
)
DOGS = Stop(
    "Dogs and horses",
    2,
    "how_it_works?step=probability",
    "The nearest animal is a dog. With k = 4, what is the test point?",
    "A horse, with 3 of the 4 votes: an estimated probability of 75%.",
    "The nearest class wins.",
)
LAST_PLACE = Stop(
    "A tie for last place",
    3,
    "ties?step=distance",
    "Three points are equally far for fifth place. Which class wins?",
    "It depends on the rule, as the clear four split 2 to 2. If all three vote, Star wins.",
    "The same data and k always give the same answer.",
)
ODD = Stop(
    "An odd k ties too",
    2,
    "ties?step=odd",
    "The plans are named Basic, E and Plus. At k = 3, which does scikit-learn predict?",
    "Basic: it is one vote each and Basic sorts first, although the nearest customer has E. "
    "The two flat lines are the ring, stretched by income in dollars.",
    "An odd k prevents ties, and scikit-learn gives a tie to the nearest.",
)
UNITS = Stop(
    "Dollars or thousands",
    3,
    "scaling?step=units",
    "If we write income in thousands, does the new customer get the same plan?",
    "A different plan: Plus in dollars and Basic in thousands, for the very same people.",
    "Units do not matter.",
)
REAL = Stop(
    "Scaling on real data",
    3,
    "scaling?step=real",
    "Does a z-score help on wine, on iris, or on both?",
    "Only on wine, which gains over 20 points. Iris gets slightly worse.",
    "Scaling always helps.",
)
SCRUB = Stop(
    "From small k to large",
    3,
    "choosing_k?step=scrub",
    "Which k will do best on new points: 1, 9 or 101? Reveal, then run k up and down.",
    "k = 9. At k = 1 every training point is right, the mislabeled ones included.",
    "The k that fits the training data best is the best k.",
)
SHUFFLES = Stop(
    "Is there one best k?",
    4,
    "choosing_k?step=curve",
    "If we deal the same rows into new folds, will the same k always win?",
    "No. The winner changes with the shuffle, so look for a band of good values.",
    "There is one best k.",
)
ZERO = Stop(
    "A perfect score",
    3,
    "distance?step=zero",
    "The labels are coin flips. What do 1/d weights score on the training points?",
    "100%: each point is at distance 0 from itself, and takes the whole vote.",
    "A high training score means a good model.",
)
BEYOND = Stop(
    "Past the data",
    3,
    "regression?step=beyond",
    "The points follow y = x, up to 9. What do predictions do past the last, say at x = 18?",
    "They go flat at 8, the mean of the last k = 3, however far you go.",
    "KNN continues a trend.",
)
DIMENSIONS = Stop(
    "Many dimensions",
    3,
    "limits?step=dimensions",
    "In 1,000 dimensions, how does the nearest point's distance compare to the farthest's?",
    "It is almost the same: about nine tenths as far.",
    "Many features hurt only because distances take longer to compute.",
)
RARE = Stop(
    "A rare class",
    3,
    "limits?step=rare",
    "The model is about 90% accurate. One patient in ten is sick: how many of them are found?",
    "Few or none. Calling everyone healthy scores about as well.",
    "High accuracy means a good model.",
)
FAR = Stop(
    "Far from everything",
    2,
    "limits?step=far",
    "This fruit is like nothing in the data. How will KNN vote on it?",
    "All for one class: every neighbor agrees, since something is always nearest.",
    "5 votes of 5 means certain.",
)
SHORT_CHECK = Stop(
    "Two questions",
    2,
    "quiz?v=1&seed=0&topics=how_it_works&n=2",
    "Take a show of hands, then press Reveal.",
    "One vote to read off the grid, and one question on how a point gets its label.",
    "The nearest class wins, if anyone still thinks so.",
)
LONG_CHECK = Stop(
    "A question on each topic",
    7,
    "quiz?v=1&seed=1&n=7",
    "Leave presenter mode with Esc, press Share, and let everyone scan the code.",
    "The same seven questions for all, one per topic. Ask who missed which.",
    "Whichever are left: the feedback names each student's mistake.",
)

PLANS = {
    "short": (VOTE, DOGS, ODD, UNITS, SCRUB, SHORT_CHECK),
    "long": (
        *(OPENER, MEASURE, VOTE, DOGS, LAST_PLACE, ODD, UNITS, REAL),
        *(SCRUB, SHUFFLES, ZERO, BEYOND, DIMENSIONS, RARE, FAR, LONG_CHECK),
    ),
}


def minutes(plan: tuple[Stop, ...]) -> int:
    return sum(stop.minutes for stop in plan)
