"""The course's 14 stops. Most are one lesson step, and a few are two."""

from dataclasses import dataclass

from knn_lab.classroom.deck import Deck, QuestionRef, StepRef


@dataclass(frozen=True)
class Chapter:
    title: str
    icon: str  # a Material symbol
    teaches: str
    steps: tuple[str, ...] = ()  # as "route/slug"


PARTS = {
    "How KNN decides": (
        Chapter("Draw a digit", "gesture", "Learning from examples", ("how_it_works/digit",)),
        Chapter("Meet the penguins", "scatter_plot", "Features", ("how_it_works/penguin",)),
        Chapter("Let the neighbors vote", "radar", "k and distance", ("how_it_works/ring",)),
        Chapter("Paint the map", "format_paint", "Decision regions", ("how_it_works/paint",)),
        Chapter("Flip the verdict", "swap_horiz", "Votes as probability", ("how_it_works/flip",)),
    ),
    "How to choose k": (
        Chapter("Deal three piles", "stacks", "Training, validation, test", ("choosing_k/piles",)),
        Chapter("Find a good k", "tune", "Overfitting", ("choosing_k/overfitting",)),
        Chapter("Open the test set", "lock_open", "Cross-validation", ("choosing_k/lock_in",)),
    ),
    "What “near” means": (
        Chapter("Mix up the units", "scale", "Scaling", ("scaling/grams", "scaling/as_knn_sees")),
        Chapter(
            "Change the rules",
            "straighten",
            "Metrics and weights",
            ("distance/ruler", "distance/near_votes"),
        ),
        Chapter(
            "Land on a tie", "balance", "Two kinds of tie", ("ties/last_place", "ties/tied_vote")
        ),
        Chapter(
            "Add more features",
            "view_in_ar",
            "The curse of dimensionality",
            ("distance/four_features", "limits/dimensions"),
        ),
    ),
    "The last stretch": (
        Chapter("Predict a number", "show_chart", "Regression", ("regression/penguin_mass",)),
        Chapter("Check yourself", "checklist", "A recap and five questions"),
    ),
}
CHAPTERS = tuple(chapter for part in PARTS.values() for chapter in part)
QUESTIONS = (
    QuestionRef(2, "predict", 3),
    QuestionRef(2, "shade_region", 3),
    QuestionRef(2, "overfit", 3),
    QuestionRef(2, "three_sets", 3),
    QuestionRef(2, "dominant", 3),
)

COURSE = Deck(
    (*(StepRef(key) for chapter in CHAPTERS for key in chapter.steps), *QUESTIONS),
    "The 20-minute course",
)
