"""Every tie rule's answer, side by side, for any position of the test point."""

from collections.abc import Sequence
from dataclasses import replace

from datasets.worked import TELECOM, renamed
from knn_core import Explanation
from knn_lab.lessons.arithmetic_words import by_class, class_sums, short, verdict
from knn_lab.lessons.compute.sheet import Line, Query, Sheet, Spoke, Words
from knn_lab.lessons.compute.working import lineup
from knn_lab.lessons.ties.compute.ties import TOOLS, draw_odds, rounds, sklearn_answer
from knn_lab.scenes.model import Model
from knn_lab.scenes.wording import DISTANCE_RULES, VOTE_RULES, second_tie_notice, tie_notices

ROUNDS = 3  # with two classes and exactly k voters, one shrink settles it
RENAMED = replace(TELECOM, points=renamed(TELECOM.points, "Basic", "Starter"))
# Link value: title, case and scikit-learn's `weights`.
RUNS = {
    "basic": ("As given", TELECOM, "uniform"),
    "starter": ("Rename Basic to Starter", RENAMED, "uniform"),
    "weighted": ("Weight by 1/distance", TELECOM, "distance"),
}
FLAT_RING = "The two flat lines are the ring, stretched because a dollar counts as much as a year."
ON_A_POINT = "1/0 has no value, so the point under the test point gets the whole weight."
# How a tool's rules read in a line of the comparison.
WHO_VOTES = {"first": "exactly k vote", "all": "all tied points vote"}


def spokes_to(found: Explanation) -> list[Spoke]:
    neighbors = zip(found.neighbors.tolist(), found.distances.tolist(), strict=True)
    return [{"row": row, "text": short(distance)} for row, distance in neighbors]


def _title(rule: str, title: str, model: Model) -> Words:
    """Draws are counted from the second, so that one with the same result still shows."""
    seed = model.rules.seed
    return [f"{title}, draw {seed + 1}" if rule == "random" and seed else title]


def _rows(rows: list[int]) -> str:
    return f"row{'s' * (len(rows) > 1)} " + ", ".join(str(row + 1) for row in sorted(rows))


def neighborhood(model: Model, query: Query) -> Sheet:
    """Who is in the running, with no word of who wins."""
    found = model.explain(query)
    sure = [spoke for spoke in spokes_to(found) if spoke["row"] not in found.distance_tie]
    reach = float(found.distances[-1])
    tied: list[Spoke] = [
        {"row": row, "text": short(reach), "dashed": True} for row in found.distance_tie
    ]
    return {"spokes": sure + tied, "ring": reach}


def distance_rules(model: Model, query: Query) -> Sheet:
    first = model.with_rules(distance_ties="first").explain(query)
    ring, lines = first.distance_tie, []
    for rule in ("first", "random", "all"):
        found = model.with_rules(distance_ties=rule).explain(query) if ring else first
        work = by_class(model, found.tally)
        if ring and rule == "first":
            chosen = [row for row in ring if row in found.neighbors]
            work = [f"{_rows(chosen)} vote{'s' * (len(chosen) == 1)}"]
        elif ring and rule == "random":
            work = by_class(model, draw_odds(model, query), ".0%")
        elif found.vote_tie:
            work.append("(A to Z)")
        head = _title(rule, DISTANCE_RULES[rule][0], model)
        lines.append(
            Line(head=head, work=work, result=verdict(model, found.prediction), value=rule)
        )
    note = "Pick a rule to see it on the board."
    if first.distance_tie_matters:
        note = "Rows are the points' order in the data. Percentages are a draw's odds. " + note
    elif ring:
        note = "This tie is harmless: the same class wins whoever gets in."
    return {
        "heading": f"{len(ring)} points tie for the last place" if ring else "No distance tie here",
        "lines": lines,
        "note": note,
        "spokes": [{"row": row, "text": _rows([row]), "dashed": True} for row in ring],
    }


def vote_rules(model: Model, query: Query, rules: Sequence[str] = tuple(VOTE_RULES)) -> Sheet:
    plain, lines, again = model.explain(query), [], []
    for rule in rules:
        title, _ = VOTE_RULES[rule]
        found = model.with_rules(vote_ties=rule).explain(query) if plain.vote_tie else plain
        again += [title] if found.second_tie else []
        work = _reason(model, found, rule) if plain.vote_tie else []
        head = _title(rule, title, model)
        lines.append(
            Line(head=head, work=work, result=verdict(model, found.prediction), value=rule)
        )
    return {
        "heading": "Each rule's answer" if plain.vote_tie else "No voting tie here: all agree",
        "lines": lines,
        "note": f"{' and '.join(again)} met a second tie, between equally far voters."
        if again
        else "Pick a rule to see it on the board.",
        "spokes": spokes_to(plain),
    }


def _reason(model: Model, found: Explanation, rule: str) -> Words:
    last = found.steps[-1]
    if found.second_tie:
        return ["by row order"]
    if last.rule == "shrink":
        most, second, *_ = sorted([*last.tally.values(), 0], reverse=True)
        return [f"{most:g} to {second:g} at k = {last.k}"]
    if last.rule == "weighted":
        return by_class(model, last.tally, ".3f")
    reasons = {
        "first-label": "A to Z",
        "nearest": f"{short(found.distances[0])} away",
        "random": f"1 in {len(found.vote_tie)} each",
        "abstain": "",
    }
    return [reasons[rule]]


def cascade(model: Model, query: Query, played: int) -> Sheet:
    steps, left = rounds(model, query, played)
    settled = len(steps[-1].leaders) == 1
    titles = ("1. Count", "2. Weight by 1/d", "3. Shrink k")
    lines = [
        Line(head=[title], result=["not needed" if settled else "?"], look="out")
        for title in titles
    ]
    for i, step in enumerate(steps):
        work = [] if step.rule == "weighted" else by_class(model, step.tally)
        lines[i] = Line(
            head=[titles[i] + f" to {step.k}" * (step.rule == "shrink")],
            work=work,
            result=["Tie"] if len(step.leaders) > 1 else verdict(model, step.leaders[0]),
        )
    if len(steps) > 1:
        weighted = model.with_rules(weight_power=1)
        lines[2:2] = [
            line | {"look": "part"} for line in class_sums(weighted, weighted.explain(query))
        ]
    return {
        "heading": f"{steps[-1].leaders[0]} wins in round {len(steps)}"
        if settled
        else f"Tied after round {len(steps)}",
        "lines": lines,
        "note": _cascade_note(model.with_rules(vote_ties="weighted"), query, len(steps)),
        "spokes": spokes_to(left),
        "ring": float(left.distances[-1]),
    }


def _cascade_note(model: Model, query: Query, played: int) -> str:
    """This board has no notice of its own, so the sheet says what else bore on the answer."""
    found = model.explain(query)
    notes = (
        tie_notices(model.rules)[0] if found.distance_tie_matters else "",
        ON_A_POINT if played > 1 and found.distances[0] == 0 else "",
        second_tie_notice(found, model.rules) if played > 2 else "",
    )
    return " ".join(filter(None, notes))


def voters(model: Model, query: Query) -> Sheet:
    """Lines to the neighbors, for axes on which a ring would not be round."""
    return {"spokes": [{"row": row} for row in model.explain(query).neighbors.tolist()]}


def renaming(model: Model, query: Query) -> Sheet:
    lines = []
    for run, (title, case, weights) in RUNS.items():
        label = sklearn_answer(case, query, weights)
        result: Words = [case.points.classes.index(label), label]
        lines.append(Line(head=[title], result=result, value=run))
    counted = model.with_rules(weight_power=0).explain(query)
    note = "No tie here, so the names make no difference."
    if counted.vote_tie:
        note = "One vote each, so the name that sorts first wins, however far away."
    nearest = {each.row for each in lineup(model, query) if each.place == 1}
    return {
        "heading": "scikit-learn, run three ways",
        "lines": lines,
        "note": f"{note} {FLAT_RING}",
        "spokes": [
            {"row": row, "text": "nearest" * (row in nearest)} for row in counted.neighbors.tolist()
        ],
    }


def tools(model: Model, query: Query) -> Sheet:
    plain = model.explain(query)
    tied = plain.distance_tie or plain.vote_tie
    answers = {
        name: tool.mirror(model).explain(query) if tied else plain for name, tool in TOOLS.items()
    }
    return {
        "heading": "Each tool's way with this tie" if plain.distance_tie else "Each tool's answer",
        "lines": [
            Line(
                head=[tool.name.split()[0]],
                work=[WHO_VOTES[tool.distance_ties]] if plain.distance_tie else [],
                result=verdict(model, answers[name].prediction),
                value=name,
            )
            for name, tool in TOOLS.items()
        ],
        "note": "The tools are imitated here, not run. Weka's own rescaling (normalization) is "
        "turned off, since with it Weka may see no tie.",
        "spokes": [{"row": row, "dashed": True} for row in plain.distance_tie],
    }
