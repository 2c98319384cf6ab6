"""The right answer to each guess in “Ties”, and the replies, wherever the test point is."""

from datasets.worked import TELECOM
from knn_core import VOTE_TIES, Explanation
from knn_lab.lessons.arithmetic_words import short
from knn_lab.lessons.step import Option
from knn_lab.lessons.ties import sheets
from knn_lab.lessons.ties.boards import KS, tied_shares
from knn_lab.lessons.ties.compute.ties import TOOLS, rounds, sklearn_answer
from knn_lab.scenes.settings import Values
from knn_lab.shell.state import PageState

DEPENDS, STILL_TIED = "It depends on the rule", "Still tied"
AGREE, DIFFER = "They agree", "They differ"
WHEN = ("Never", "With two classes", "With three classes", "With both")


def _found(page: PageState) -> Explanation:
    return page.scene.model.explain(page.scene.query)


def distance_winner(page: PageState) -> str:
    found = _found(page)
    return DEPENDS if found.distance_tie_matters else str(found.prediction)


def vote_winner(page: PageState) -> str:
    models = (page.scene.model.with_rules(vote_ties=rule) for rule in VOTE_TIES)
    first, *others = {model.explain(page.scene.query).prediction for model in models}
    return DEPENDS if others else str(first)


def weighted_leader(page: PageState) -> str:
    played, _ = rounds(page.scene.model, page.scene.query, 2)
    first, *others = played[-1].leaders
    return STILL_TIED if others else str(first)


def sklearn_plan(page: PageState) -> str:
    return sklearn_answer(TELECOM, page.scene.query)


def odd_ties(page: PageState) -> str:
    two, three = (any(tied_shares(page, classes)[::2]) for classes in (2, 3))
    return WHEN[two + 2 * three]


def odd_tie_shown(page: PageState) -> Values:
    """Three classes and an odd k that can tie, which k = 1 cannot."""
    return {"classes": 3, "k": page["k"] if page["k"] in KS[2::2] else 3}


def tools_agree(page: PageState) -> str:
    models = (tool.mirror(page.scene.model) for tool in TOOLS.values())
    answers = {model.explain(page.scene.query).prediction for model in models}
    return AGREE if len(answers) == 1 else DIFFER


def cascade_takeaway(page: PageState) -> str:
    played, _ = rounds(page.scene.model, page.scene.query, sheets.ROUNDS)
    winner = played[-1].leaders[0]
    return (
        f"Here the count does not tie: {winner} wins with no need for weights.",
        f"Here the count ties, and the weights settle it: {winner} wins.",
        f"Weights can tie too. Drop the farthest voter, and {winner} wins.",
    )[len(played) - 1]


def distance_option(text: str, rule: str) -> Option:
    """`rule` gives this answer where the test point starts."""

    def reply(page: PageState) -> str:
        answer = distance_winner(page)
        if answer != DEPENDS:
            return "At this spot the same class wins whoever takes the last place."
        if text == DEPENDS:
            return "Several points share fifth place, and the verdict turns on which of them vote."
        return f"{text} wins only if the right points on the ring are let in."

    return Option(text, reply, {"dties": rule, "order": 0})


def vote_option(text: str, rule: str) -> Option:
    """`rule` gives this answer where the test point starts."""

    def reply(page: PageState) -> str:
        found = _found(page)
        if text != DEPENDS:
            share = f"{text} has {found.tally.get(text, 0):g} of the 6 votes"
            return f"{share}, and so does the other class." if found.vote_tie else f"{share} here."
        if found.vote_tie:
            return "The vote is 3 to 3, so counting alone cannot settle it."
        return "At this spot one class has more votes, so no rule for a tied vote is needed."

    return Option(text, reply, {"vties": rule})


def cascade_option(text: str) -> Option:
    def reply(page: PageState) -> str:
        played, _ = rounds(page.scene.model, page.scene.query, 2)
        circle, star = (short(played[-1].tally.get(name, 0), 3) for name in ("Circle", "Star"))
        if len(played) == 1:
            return f"At this spot no weights are needed: circles have {circle} votes, stars {star}."
        return f"The circles' weights add up to {circle}, and the stars' to {star}."

    return Option(text, reply, {"round": 2})


def plan_option(plan: str) -> Option:
    def reply(page: PageState) -> str:
        found = _found(page)
        if not found.vote_tie:
            return f"At this spot {plan} has {found.tally.get(plan, 0):g} of the 3 votes."
        if plan == min(found.vote_tie):
            return f"Each plan has one vote, and {plan} comes first in the alphabet."
        if plan == page.scene.points.labels[found.neighbors[0]]:
            return f"The nearest customer is on {plan}, but that is one vote, like the others."
        return f"{plan} has one vote, and so does each of the other plans."

    return Option(plan, reply, {"run": "basic"})


def when_options() -> tuple[Option, ...]:
    two, three = {"classes": 2, "k": 3}, {"classes": 3, "k": 3}
    replies = (
        ("In the striped patches, three voters cannot agree on a winner.", three),
        ("Two classes cannot split an odd number of votes evenly, so no stripes are left.", two),
        ("Three classes can split an odd number of votes evenly, such as 1, 1 and 1.", three),
        ("Here are two classes and k = 3. No stripes are left, so no vote is tied.", two),
    )
    return tuple(Option(text, *rest) for text, rest in zip(WHEN, replies, strict=True))


def tools_reply(page: PageState) -> str:
    if tools_agree(page) == AGREE:
        return "At this spot all four come to the same answer."
    return "The points and k are the same, yet the list beside the board has two answers."
