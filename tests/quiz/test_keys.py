"""500 seeds of each kind, against KNN worked out afresh from what the student is shown."""

import math
import re
from collections import Counter
from itertools import combinations, product
from statistics import mean

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from knn_lab.quiz.questions.pool import KINDS, TOPICS
from knn_lab.quiz.questions.tasks import Choice, NoAttempt, Number

SEEDS = range(500)
VISIBLE = 0.3  # grid squares
GRID = list(product(range(9), range(7)))
METRICS = {
    "Manhattan": lambda a, b: abs(a[0] - b[0]) + abs(a[1] - b[1]),
    "Euclidean": lambda a, b: math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2),
    "Chebyshev": lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])),
}


def line_up(question, at=None, metric="Euclidean", extra=()):
    """(distance, row, label), nearest first."""
    scene = question.picture.scene
    rows = [*zip(scene.points.X.tolist(), scene.points.labels.tolist(), strict=True), *extra]
    at = at or scene.query
    return sorted((METRICS[metric](at, xy), row, label) for row, (xy, label) in enumerate(rows))


def k_of(question):
    return int(re.search(r"k = (\d+)", question.prompt)[1])


def plainly_nearest(line, k):
    assert line[k][0] - line[k - 1][0] >= VISIBLE
    return line[:k]


def leaders(voters):
    votes = Counter(label for *_, label in voters)
    return [label for label, count in votes.items() if count == max(votes.values())]


def winner(voters):
    [label] = leaders(voters)
    return label


def said(question):
    return question.task.say(question.task.key)


def outcome(question, response):
    try:
        return not question.task.mistake(response)
    except NoAttempt:
        return None


def numbers(question):
    return np.array([[float(c.replace(",", "")) for c in row[1:]] for row in question.table[1:]])


def predict(q):
    assert said(q) == winner(plainly_nearest(line_up(q), k_of(q)))


def neighbors(q):
    k = int(re.search(r"\d", q.prompt)[0])
    line = line_up(q)
    rows = [row for _, row, _ in plainly_nearest(line, k)]
    assert sorted(rows) == list(q.task.key)
    assert outcome(q, (*rows[:-1], line[k][1])) is False
    assert outcome(q, tuple(rows[1:])) is None


def distance(q):
    a, b = (tuple(map(int, at)) for at in re.findall(r"\((\d), (\d)\)", q.prompt))
    assert (a, [list(b)]) == (q.picture.scene.query, q.picture.scene.points.X.tolist())
    for name, metric in METRICS.items():
        if name in q.prompt:
            assert q.task.value == pytest.approx(metric(a, b))
        else:
            assert f"That is the {name} distance" in q.task.mistake((round(metric(a, b), 2),))


def probability(q):
    voters = plainly_nearest(line_up(q), k_of(q))
    winner(voters)
    assert q.task.value == pytest.approx(100 * mean(label in q.prompt for *_, label in voters))


def weighted_vote(q):
    line = line_up(q)
    assert len(line) == k_of(q)
    own = sum(1 / d for d, _, label in line if label in q.prompt)
    assert q.task.value == pytest.approx(100 * own / sum(1 / d for d, *_ in line))
    assert q.task.value != pytest.approx(50)


def add_point(q):
    k, classes = k_of(q), q.picture.scene.points.classes
    before = winner(plainly_nearest(line_up(q), k))
    assert outcome(q, q.task.key)
    others = np.random.default_rng(list(map(int, q.task.key))).integers((9, 7, 3), size=(2, 3))
    for x, y, c in (q.task.key, *others.tolist()):
        line = line_up(q, extra=[((x, y), classes[c])])
        added = next(d for d, row, _ in line if row == len(line) - 1)
        ahead = leaders(line[:k])
        ties = line[k - 1][0] == line[k][0] == added
        assert outcome(q, (x, y, c)) == (None if ties else len(ahead) == 1 and ahead != [before])


def tie_spot(q):
    gaps = {}
    for at in GRID:
        nearest = {label: d for d, _, label in reversed(line_up(q, at))}
        gaps[at] = abs(nearest["Blue"] - nearest["Orange"])
    assert gaps[q.task.key] == 0 < gaps[q.picture.scene.query]
    for at in sorted(GRID, key=gaps.get)[:14]:
        assert outcome(q, at) == (True if not gaps[at] else None if gaps[at] < VISIBLE else False)


def tie_rule(q):
    line, k = line_up(q), k_of(q)
    last = line[k - 1][0]
    if last == line[k][0]:
        assert all(d == last or abs(d - last) >= VISIBLE for d, *_ in line)
        everyone = "all of the tied points vote" in q.prompt
        voters = [each for each in line if each[0] <= last] if everyone else line[:k]
        assert said(q) == f"Distance tie, and {winner(voters)} wins"
        return
    tied = leaders(plainly_nearest(line, k))
    assert len(tied) == 2
    if "sorts first" in q.prompt:
        label = min(tied)
    else:
        label = winner(plainly_nearest(line, k - 1 if "shrinks" in q.prompt else 1))
    assert said(q) == f"Voting tie, and {label} wins"


def disagree(q):
    names = [name for name in METRICS if name in q.prompt]
    for at in GRID:
        (a, b), (c, d) = (line_up(q, at, name) for name in names)
        assert outcome(q, at) == (None if a[0] == b[0] or c[0] == d[0] else a[2] != c[2])
    assert outcome(q, q.task.key)
    assert not outcome(q, q.picture.scene.query)
    for name in names:
        plainly_nearest(line_up(q, q.task.key, name), 1)


def flip_k(q):
    line = line_up(q)
    first = winner(plainly_nearest(line, 1))
    assert f"is {first}." in q.prompt
    for k in 3, 5, 7:
        # Every set of k that the eye could take for the nearest gives the same verdict.
        sure = [each for each in line if each[0] <= line[k][0] - VISIBLE]
        unsure = [each for each in line[len(sure) :] if each[0] < line[k - 1][0] + VISIBLE]
        [verdict] = {winner([*sure, *more]) for more in combinations(unsure, k - len(sure))}
        assert outcome(q, (k,)) == (verdict != first) == (q.task.key == (k,))


def regions(q):
    points = q.picture.scene.points
    assert dict(q.picture.maps)[said(q)] == int(re.search(r"is k = (\d+)", q.prompt)[1])
    spots = list(product(np.arange(33) / 4, np.arange(25) / 4))
    votes = points.y[cdist(spots, points.X).argsort(axis=1)]
    borders = []
    for k in sorted(dict(q.picture.maps).values()):
        picture = (votes[:, :k].mean(axis=1) > 0.5).reshape(33, 25)
        borders.append(np.diff(picture, axis=0).sum() + np.diff(picture, axis=1).sum())
    assert borders[0] > 1.4 * borders[1] > 1.4**2 * borders[2]


def curve(q):
    points = q.picture.scene.points
    (second, _), (best, k) = sorted(
        (score, k) for k, score in points.X[points.labels == "Cross-validation"].tolist()
    )[-2:]
    assert q.task.value == k
    assert (best - second) / (points.window.top - points.window.bottom) >= VISIBLE / 8
    assert "training" in q.task.mistake((1,))


def dominant(q):
    *rows, test = numbers(q)
    squares = ((rows - test) ** 2).sum(axis=0)
    assert said(q) == q.table[0][1 + squares.argmax()]
    assert squares.max() > 0.97 * squares.sum()


def rescale(q):
    *rows, test = numbers(q)
    ends = re.findall(r"from ([\d,]+) to ([\d,]+)", q.prompt)
    spans = [int(high.replace(",", "")) - int(low.replace(",", "")) for low, high in ends]
    line = sorted((math.hypot(*((row - test) / spans)), i) for i, row in enumerate(rows))
    assert said(q) == f"Row {q.table[1 + line[0][1]][0]}"
    assert line[1][0] - line[0][0] > 0.09
    assert "before scaling" in q.task.mistake((cdist([test], rows).argmin(),))


def regression(q):
    at, k = float(re.search(r"x = (\d+)", q.prompt)[1]), k_of(q)
    points = q.picture.scene.points
    assert [float(name) for name in points.names] == points.X[:, 1].tolist()
    assert points.window.holds(points.X)
    near = plainly_nearest(sorted((abs(x - at), y) for x, y in points.X.tolist()), k)
    weights = [1 / d if "1/d" in q.prompt else 1 for d, _ in near]
    total = sum(weight * y for weight, (_, y) in zip(weights, near, strict=True))
    assert q.task.value == pytest.approx(total / sum(weights))
    assert q.picture.scene.query == (at, 0)


def confusion(q):
    (cleared, alarms), (missed, caught) = numbers(q)
    assert cleared + alarms + missed + caught == 100
    recall = 100 * caught / (caught + missed)
    assert q.task.value == pytest.approx(recall if "recall" in q.prompt else alarms + missed)


def outvoted(q):
    line = line_up(q)
    k = next(k for k in range(1, 12, 2) if winner(line[:k]) == "Blue")
    assert q.task.value == k
    rare = sum(label == "Orange" for *_, label in line)
    assert {label for *_, label in plainly_nearest(line, rare)} == {"Orange"}


def leave_one_out(q):
    points, k, wrong = q.picture.scene.points, k_of(q), 0
    for at, label in zip(points.X.tolist(), points.labels, strict=True):
        others = line_up(q, at)[1:]
        verdict = winner(others[:k])
        # It stands even if every point of the other class is a little nearer than it looks.
        nudged = sorted((d - (VISIBLE - 1e-9) * (c != verdict), r, c) for d, r, c in others)
        assert winner(nudged[:k]) == verdict
        wrong += verdict != label
    assert q.task.value == pytest.approx(100 * wrong / len(points))


def shade_region(q):
    points, within = q.picture.scene.points, list(product((0.03, 0.25, 0.5, 0.75, 0.97), repeat=2))
    spots = [(x + dx, y + dy) for y in range(6) for x in range(8) for dx, dy in within]
    orange = points.labels[cdist(spots, points.X).argmin(axis=1)].reshape(48, -1) == "Orange"
    least, most = (set(np.flatnonzero(f(orange, axis=1)).tolist()) for f in (np.all, np.any))
    assert outcome(q, tuple(least))
    assert outcome(q, tuple(most))
    assert outcome(q, tuple(least)[::2]) is False
    assert outcome(q, tuple(range(48))) is False
    assert "Blue's region" in q.task.mistake(tuple(set(range(48)) - least))
    assert outcome(q, (48,)) is None


CHECKS = {
    **dict.fromkeys(("euclidean", "other_metric"), distance),
    **dict.fromkeys(("average", "weighted_average", "beyond"), regression),
}
GENERATED = [name for name, kind in KINDS.items() if not kind.concept]


@pytest.mark.slow
@pytest.mark.parametrize("name", GENERATED)
def test_the_key_is_right_and_the_question_is_clear(name):
    check, variants, positions, longest = CHECKS.get(name) or globals()[name], set(), [], []
    for seed in SEEDS:
        question = KINDS[name].question(seed)
        task = question.task
        check(question)
        assert question.grade(task.key).right
        if isinstance(task, Choice):
            assert len(set(task.options)) == len(task.options)
            assert task.mistakes.count("") == 1
            positions.append(task.key[0])
            lengths = [len(option) for option in task.options]
            own = lengths[task.key[0]]
            longest.append(np.equal(own, (max(lengths), min(lengths))) / lengths.count(own))
        if isinstance(task, Number):
            assert task.read(said(question)) == task.key
            assert all(task.mistake((value,)) == mistake for value, mistake in task.slips)
        variants.add((question.prompt, question.table, question.picture and question.picture.scene))
    assert len(variants) > 100
    if positions:  # neither a position, nor the longest option, nor the shortest is a good bet
        chance = 1 / len(task.options)
        assert max(Counter(positions).values()) / len(SEEDS) < chance + 0.08
        assert np.mean(longest, axis=0).max() < chance + 0.12


def test_there_are_enough_kinds_and_every_topic_has_some():
    assert len(GENERATED) >= 12
    assert {KINDS[name].topic for name in GENERATED} == set(TOPICS)
