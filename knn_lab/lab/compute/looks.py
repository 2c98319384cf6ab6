"""Each time that the test set has been looked at. Nothing here quotes the user's file."""

import hashlib
from dataclasses import astuple, dataclass, replace

from knn_lab.lab.compute import markup, summary
from knn_lab.lab.compute.study import Study
from knn_lab.lab.compute.words import counted

MOST_KEPT = 30


@dataclass(frozen=True)
class Look:
    number: int  # from 1
    choices: str  # a digest of all that affects the score
    settings: str
    validated: str
    tested: str

    @property
    def name(self) -> str:
        return "First look" if self.number == 1 else f"Second look {self.number - 1}"


def with_look(looks: list[Look], study: Study) -> tuple[list[Look], Look]:
    """The looks once this study's test score is seen too, and the one that it is."""
    problem = study.problem
    effective = replace(
        study.plan,
        target=None,
        regression=problem.regression,
        roles=tuple((name, use.role) for name, use in problem.uses.items()),
        test_share=study.split.share,
        scaler=study.recipe.scaler,
        rules=None,
        positive=study.positive if study.has_cutoff else None,
    )
    rules = study.rules.k, float(study.rules.p), float(study.rules.weight_power)
    choices = hashlib.sha256(repr((astuple(effective), rules)).encode()).hexdigest()[:8]
    if same := next((look for look in looks if look.choices == choices), None):
        return looks, same
    features = counted(len(problem.features), "feature")
    drawn = f"{counted(len(study.truth), 'test row')}, seed {study.plan.seed}"
    look = Look(
        looks[-1].number + 1 if looks else 1,
        choices,
        f"{summary.settings(study)}, {features}, {drawn}",
        summary.spelled(study, study.validated_score),
        summary.score_on_test(study),
    )
    return [*looks[:1], *looks[1:][2 - MOST_KEPT :], look], look


def to_stored(looks: list[Look]) -> list[list[object]]:
    return [list(astuple(look)) for look in looks]


def from_stored(stored: object) -> list[Look]:
    """The browser keeps these, so whatever has another shape is passed over."""
    looks = []
    for each in stored if isinstance(stored, list) else ():
        match each:
            case [int(number), str(choices), str(settings), str(validated), str(tested)]:
                looks.append(Look(number, choices, settings, validated, tested))
    return looks


def caution(looks: list[Look]) -> str:
    """Empty while the test set has been looked at only once."""
    if looks[-1].number == 1:
        return ""
    return (
        f"You have looked at the test set {looks[-1].number} times. Choosing among second looks "
        f"would flatter the score, so report the first look, which scored {looks[0].tested}."
    )


def as_table(looks: list[Look], study: Study) -> str:
    heads = ["Attempt", f"Test {summary.measure(study)}", "Validated", "Settings"]
    rows = ([look.name, look.tested, look.validated, look.settings] for look in looks)
    return markup.table("Attempts", heads, rows)
