"""The two built-in decks. What to expect at a stop is computed: see notes.py."""

from typing import NamedTuple

from knn_lab.classroom.deck import Deck, QuestionRef, Ref, StepRef, SurveyRef


class Planned(NamedTuple):
    ref: Ref
    minutes: int  # with its vote and its discussion
    belief: str  # the wrong one that it targets


VOTE = Planned(StepRef("how_it_works/ring"), 4, "The nearest point decides.")
NEIGHBORS = Planned(
    QuestionRef(2, "neighbors", 1), 4, "Neighbors are the points that look like one group."
)
FLIP = Planned(StepRef("how_it_works/flip"), 5, "Every training point has a say in a prediction.")
OVERFITTING = Planned(
    StepRef("choosing_k/overfitting"), 6, "The k that fits the training set best is the best k."
)
SURVEY = Planned(SurveyRef(), 9, "Every feature counts equally, whatever its unit.")
UNITS = Planned(StepRef("scaling/grams"), 5, "Changing a unit changes no prediction.")
TIE = Planned(StepRef("ties/last_place"), 5, "The same data and k always give the same answer.")
DIMENSIONS = Planned(StepRef("limits/dimensions"), 6, "More features can only help.")

JOINING = 2  # minutes
PLANS = {
    "short": (VOTE, OVERFITTING, UNITS),
    "long": (VOTE, NEIGHBORS, FLIP, TIE, OVERFITTING, SURVEY, UNITS, DIMENSIONS),
}
DECKS = {
    name: Deck(tuple(stop.ref for stop in PLANS[name]), title)
    for name, title in (("short", "KNN in 15 minutes"), ("long", "KNN in 50 minutes"))
}
PLANNED = {stop.ref: stop for plan in PLANS.values() for stop in plan}
