"""The words for rules and ties, the same on every page."""

import math

from knn_core import DEFAULT_RULES, Explanation, Rules
from knn_lab.scenes.model import SCALERS

METRICS = {1: "Manhattan", 2: "Euclidean", math.inf: "Chebyshev"}

# Link value: title, and what the rule does.
DISTANCE_RULES = {
    "first": ("First row", "the earliest row votes"),
    "all": ("All vote", "all of them vote"),
    "random": ("Random", "a random draw picks who votes"),
}
VOTE_RULES = {
    "first-label": ("First label", "the label that sorts first wins"),
    "nearest": ("Nearest", "the class of the nearest wins"),
    "weighted": ("Weight by 1/d", "votes are weighted by 1/d"),
    "shrink": ("Shrink k", "k shrinks until one class leads"),
    "random": ("Random", "a random draw picks the winner"),
    "abstain": ("Abstain", "the rule is to abstain"),
}


def metric_name(p: float) -> str:
    return METRICS.get(p, f"p = {p:g}")


def weighting_name(power: float) -> str:
    if power in (0, 1):
        return "1/d" if power else "Uniform"
    if power % 1:
        return f"1/d^{power:g}"
    return "1/d" + f"{power:g}".translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def unusual_rules(rules: Rules, scale: str) -> dict[str, str]:
    """Each rule but k that is not the default, in words, by its name in a link."""
    words = {}
    if rules.p != DEFAULT_RULES.p:
        name = METRICS.get(rules.p)
        words["p"] = f"{name} distance" if name else f"Minkowski distance, p = {rules.p:g}"
    if rules.weight_power:
        words["w"] = f"Votes weighted by {weighting_name(rules.weight_power)}"
    if scale != "none":
        words["scale"] = f"{SCALERS[scale][0]} scaling"
    if rules.distance_ties != DEFAULT_RULES.distance_ties:
        words["dties"] = f"Distance ties: {DISTANCE_RULES[rules.distance_ties][0]}"
    if rules.vote_ties != DEFAULT_RULES.vote_ties:
        words["vties"] = f"Voting ties: {VOTE_RULES[rules.vote_ties][0]}"
    return words


def tie_notices(rules: Rules) -> tuple[str, str]:
    """For a distance tie and for a voting tie, wherever they occur."""
    cascade = ", then k shrinks if need be" if rules.vote_ties == "weighted" else ""
    return (
        f"Distance tie: {DISTANCE_RULES[rules.distance_ties][1]}.",
        f"Voting tie: {VOTE_RULES[rules.vote_ties][1]}{cascade}.",
    )


def tie_notice(found: Explanation, rules: Rules) -> str:
    """What tied in this answer and what settled it; empty if no tie mattered."""
    parts = [tie_notices(rules)[0]] if found.distance_tie_matters else []
    if found.vote_tie:
        last = found.steps[-1]
        how = f"k shrinks to {last.k}" if last.rule == "shrink" else VOTE_RULES[last.rule][1]
        if last.rule != rules.vote_ties:
            how = f"still tied after “{VOTE_RULES[rules.vote_ties][0]}”, so {how}"
        parts.append(f"Voting tie: {how}.")
    return " ".join([*parts, second_tie_notice(found, rules)]).strip()


def second_tie_notice(found: Explanation, rules: Rules) -> str:
    """Empty unless the rule for a tied vote had to choose among equally far voters."""
    if not found.second_tie:
        return ""
    who = "The nearest" if rules.vote_ties == "nearest" else "The farthest"
    order = "a random draw" if rules.distance_ties == "random" else "row order"
    choice = "the winner" if rules.vote_ties == "nearest" else "who leaves first"
    return f"{who} voters are equally far, so {order} decides {choice}."
