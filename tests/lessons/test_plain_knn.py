"""The short program that the lesson shows, and the notebook in which a student writes their own."""

import ast

import nbformat
import pytest

from datasets.penguins import colony
from datasets.worked import FOUR_POINTS
from knn_core import Rules, classify
from knn_lab.lessons.how_it_works.compute.from_scratch import notebook
from knn_lab.lessons.how_it_works.compute.plain import PARTS, listing
from knn_lab.lessons.how_it_works.source import outcome
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import Scene

SOLUTION = {
    "distance": "sum((x - y) ** 2 for x, y in zip(a, b)) ** 0.5",
    "nearest": "sorted(range(len(points)), key=lambda row: distance(points[row], test))[:k]",
    "vote": "max(sorted(labels), key=labels.count)",
    "predict": "vote([labels[row] for row in nearest(points, test, k)])",
    "accuracy": "sum(predict(train_points, train_labels, point, k) == label"
    " for point, label in zip(test_points, test_labels)) / len(test_points)",
}
MISTAKES = {
    "distance": "sum(abs(x - y) for x, y in zip(a, b))",
    "nearest": "sorted(range(len(points)), key=lambda row: -distance(points[row], test))[:k]",
    "vote": "labels[0]",
    "predict": "labels[nearest(points, test, k)[0]]",
    "accuracy": "1.0",
}
OPENING, CODE = listing()
PROGRAM = "\n".join([OPENING, *CODE.values()])


def test_the_program_is_short_and_fits_across_a_phone():
    lines = PROGRAM.splitlines()
    assert len(lines) <= 15
    assert max(map(len, lines)) <= 40
    assert [code.split()[2].strip(".").lower() for code in CODE.values()] == list(PARTS)


@pytest.mark.parametrize(
    ("points", "snap", "ks"),
    [(FOUR_POINTS.points, FOUR_POINTS.snap, (1, 2, 3, 4)), (colony(), (2.3, 1.71), (1, 2, 5, 20))],
)
def test_the_program_as_it_is_shown_agrees_with_classify_ties_and_all(points, snap, ks):
    exec(PROGRAM, names := {})
    queries = lattice_over(points.window, snap).positions
    for k in ks:
        plain = [names["knn"](points.X.tolist(), points.labels.tolist(), q, k) for q in queries]
        assert plain == classify(points.X, points.labels, queries, Rules(k)).tolist()


@pytest.mark.parametrize(("query", "k"), [((2, 3), 3), ((2, 3), 1), ((5.5, 0), 4), ((4000, 1), 2)])
def test_the_values_beside_the_program_are_its_variables(query, k):
    exec(PROGRAM.replace("return ", "return locals(), "), names := {})
    points = FOUR_POINTS.points
    variables, winner = names["knn"](points.X.tolist(), points.labels.tolist(), query, k)
    scene = Scene(given=points, k=k, x=query[0], y=query[1])
    for part in PARTS:
        name, value = outcome(scene, part).split(" = ")
        assert ast.literal_eval(value) == pytest.approx(variables[name], abs=0.005)
    assert outcome(scene, "vote").endswith(f"returns '{winner}'.")


def checks_passed(answers):
    """Run the notebook with these functions filled in. Say for each whether its check passed."""
    names, passed, task = {}, {}, None
    for cell in nbformat.reads(notebook(), 4).cells:
        if cell.cell_type != "code":
            continue
        code = cell.source
        if code.startswith("def "):
            task = ast.parse(code).body[0].name
            if task in answers:
                code = f"{code.splitlines()[0]}\n    return {answers[task]}"
        try:
            exec(code, names)
            passed[task] = True
        except AssertionError, NotImplementedError:
            passed[task] = False
    assert passed.pop(None)
    return passed, names


def test_the_notebook_is_valid_and_passes_with_a_solution():
    nbformat.validate(nbformat.reads(notebook(), 4))
    passed, names = checks_passed(SOLUTION)
    assert passed == dict.fromkeys(SOLUTION, True)
    assert len(names["train_points"]) == 45  # as its closing questions say
    assert names["accuracy"](45) < 0.5 < 0.85 < names["accuracy"](5)


def test_every_check_fails_without_a_solution():
    assert checks_passed({})[0] == dict.fromkeys(SOLUTION, False)


@pytest.mark.parametrize("task", MISTAKES)
def test_a_check_catches_a_likely_mistake(task):
    assert not checks_passed(SOLUTION | {task: MISTAKES[task]})[0][task]
