"""The two built-in decks. What to expect at a stop is computed: see notes.py."""

from knn_lab.classroom.deck import Deck, QuestionRef, Ref, StepRef, SurveyRef

VOTE = StepRef("how_it_works/ring")
NEIGHBORS = QuestionRef(2, "neighbors", 1)
TIE = StepRef("ties/tied_vote")
PILES = StepRef("choosing_k/piles")
OVERFITTING = StepRef("choosing_k/overfitting")
GRAMS = StepRef("scaling/grams")
SURVEY = SurveyRef()
DIMENSIONS = StepRef("limits/dimensions")

# The wrong belief that each stop targets.
BELIEFS: dict[Ref, str] = {
    VOTE: "KNN fits a line or a formula to the data.",
    NEIGHBORS: "The neighbors are the points that look like one group.",
    TIE: "A vote always has a winner.",
    PILES: "A perfect score on the training set means a good model.",
    OVERFITTING: "The k that fits the training set best is the best k.",
    GRAMS: "Changing a unit changes no prediction.",
    SURVEY: "Scaling matters only in examples that were made to show it.",
    DIMENSIONS: "More features can only help.",
}

# Each stop's minutes include its vote and its discussion. Two more go to joining.
JOINING = 2
PLANS: dict[str, dict[Ref, int]] = {
    "short": {VOTE: 3, PILES: 3, OVERFITTING: 4, GRAMS: 3},
    "long": {
        **{VOTE: 5, NEIGHBORS: 5, TIE: 5},  # how it works
        **{PILES: 6, OVERFITTING: 7},  # choosing k
        **{GRAMS: 5, SURVEY: 10, DIMENSIONS: 5},  # what distance depends on
    },
}
DECKS = {
    name: Deck(tuple(plan), f"KNN in {JOINING + sum(plan.values())} minutes")
    for name, plan in PLANS.items()
}


def built_in(deck: Deck) -> str | None:
    """Its name in links, if it is one of the two."""
    return next((name for name, each in DECKS.items() if each == deck), None)
