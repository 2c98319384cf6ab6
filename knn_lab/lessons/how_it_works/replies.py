"""The answers to this lesson's guesses, and what it says to each guess."""

from knn_lab.lessons.arithmetic_words import TIE, short
from knn_lab.lessons.compute.working import lineup
from knn_lab.lessons.how_it_works.sheets import ORDINALS
from knn_lab.shell.state import PageState

SUM, SQUARES, ROOT = "across + up", "across² + up²", "√(across² + up²)"


def by_formula(formula: str, page: PageState) -> str:
    """What a formula gives for the point that is picked."""
    points, name = page.scene.points, page["point"].upper()
    row = points.names.index(name)
    across, up = abs(points.X[row] - page.scene.query).tolist()
    distance = sorted(lineup(page.scene.model, page.scene.query))[row].distance
    value, why = {
        SUM: (across + up, "That is the way around the corner, and a straight line can cut it."),
        SQUARES: (across**2 + up**2, "That is the square of the distance, so one step is missing."),
        ROOT: (distance, "The gaps are two sides of a right triangle, and this is the third."),
    }[formula]
    return f"For {name} it gives {short(value)}. {why}"


def third(page: PageState) -> str:
    found = lineup(page.scene.model, page.scene.query)[2]
    return TIE if found.tied else page.scene.points.names[found.row]


def place_of(guess: str, page: PageState) -> str:
    names, places = page.scene.points.names, lineup(page.scene.model, page.scene.query)
    if guess == TIE:
        level = [names[each.row] for each in places if each.place == places[2].place]
        if len(level) > 1:
            return f"{' and '.join(level)} are equally far, so none of them is third alone."
        return "No other point is exactly as far as the third one."
    [own] = (each for each in places if names[each.row] == guess)
    verb = "shares" if own.tied else "takes"
    return f"{guess} is {short(own.distance)} away, so it {verb} {ORDINALS[own.place - 1]} place."


def blue_voters(page: PageState) -> str:
    return f"{page.scene.model.explain(page.scene.query).tally.get('Blue', 0):g}"


def blue_points(guess: str, page: PageState) -> str:
    voters = page.scene.model.explain(page.scene.query).neighbors
    points, count = page.scene.points, int(blue_voters(page))
    if int(guess) == count:
        return f"KNN takes {', '.join(points.names[row] for row in voters)}."
    # Name one point that the guess got wrong, and leave the counting to the student.
    voting = int(guess) < count
    blues = (row for row, label in enumerate(points.labels) if label == "Blue")
    name = next(points.names[row] for row in blues if (row in voters) == voting)
    return f"{name} is Blue, {'and it is' if voting else 'but it is not'} among the k nearest."


def winner(page: PageState) -> str:
    found = page.scene.model.explain(page.scene.query)
    return TIE if found.vote_tie else str(found.prediction)


def votes_for(guess: str, page: PageState) -> str:
    model = page.scene.model
    found = model.explain(page.scene.query)
    if guess == TIE:
        return f"The two classes get {'the same' if found.vote_tie else 'different'} totals."
    votes, total = (short(n) for n in (found.tally.get(guess, 0), sum(found.tally.values())))
    if model.rules.weight_power:
        words = f"{guess} gets {votes} of a total weight of {total}."
    elif model.rules.k == 1:
        words = f"{guess} {'gets' if guess in found.tally else 'does not get'} the only vote."
    else:
        words = f"{guess} gets {votes} of the {total} votes."
    return words + " That ties for the lead." * (guess in found.vote_tie)
