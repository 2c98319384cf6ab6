"""A notebook in which a student writes KNN from scratch. It needs nothing but Python."""

from textwrap import fill

from datasets.penguins import colony
from knn_core import Rules, classify
from knn_lab.scoring.ipynb import notebook_file

FILE_NAME = "knn-from-scratch.ipynb"
TEST_EVERY = 4  # penguins: one of them goes to the test set
KS = 1, 5, 45

_BLANK = '    raise NotImplementedError("Replace this line with your code.")'

_WELCOME = """# Write KNN from scratch

You will write five short functions that tell a penguin's species from two measurements. You need
only plain Python. Fill in each function, run its cell, and then run the check below it. A check
prints "Passed", or says what it expected and what it got.

Run the next cell first. Its data are from Palmer penguins (Horst, Hill and Gorman 2020, CC0)."""

_CHECK = '''def check(call, expected):
    """Run a call, given as text, and compare its result with the expected one."""
    got = eval(call)
    numbers = isinstance(got, float) and isinstance(expected, (int, float))
    if not (abs(got - expected) < 1e-9 if numbers else got == expected):
        raise AssertionError(f"{call} should give {expected!r}, but it gave {got!r}.")
    print("Passed:", call)'''

# Each is a heading with its words, a function's first line, and calls with their results.
type Task = tuple[str, str, dict[str, object]]

_FOUR = "[(1, 1), (2, 2), (3, 3), (6, 5)]"
_COLORS = "['Red', 'Red', 'Blue', 'Blue']"
_TASKS: tuple[Task, ...] = (
    (
        "1. Measure\n\nReturn the Euclidean distance between two points. Square the gap in each "
        "feature, add the squares, and take the square root. It should work for any number of "
        "features.\n\n*Hint: `zip(a, b)` pairs the features, and `x ** 0.5` is a square root.*",
        "distance(a, b)",
        {
            "distance((0, 0), (3, 4))": 5,
            "distance((2, 3), (2, 3))": 0,
            "distance((1, 5, -1), (3, 2, 5))": 7,
        },
    ),
    (
        "2. Sort, and take k\n\nReturn a list of the row numbers of the k points nearest to the "
        "test point, nearest first. Rows count from 0. Of two equally far points, the earlier row "
        "comes first.\n\n*Hint: `sorted` takes a `key`, and keeps equal items in their order.*",
        "nearest(points, test, k)",
        {
            f"nearest({_FOUR}, (6, 4), 1)": [3],
            f"nearest({_FOUR}, (6, 4), 3)": [3, 2, 1],
            f"nearest({_FOUR}, (2, 3), 3)": [1, 2, 0],
        },
    ),
    (
        "3. Vote\n\nReturn the label that occurs most often. If the vote is tied, return the tied "
        "label that comes first in the alphabet.\n\n*Hint: `labels.count(label)` counts, and `max` "
        "returns the first of equal items.*",
        "vote(labels)",
        {
            "vote(['Blue', 'Red', 'Red'])": "Red",
            "vote(['Red', 'Green', 'Blue', 'Green'])": "Green",
            "vote(['Red', 'Blue'])": "Blue",
        },
    ),
    (
        "4. Predict\n\nPut the pieces together: find the k nearest rows, look up their labels, and "
        "let them vote. That is all of KNN.",
        "predict(points, labels, test, k)",
        {
            f"predict({_FOUR}, {_COLORS}, (2, 3), 3)": "Red",
            f"predict({_FOUR}, {_COLORS}, (3, 2.9), 1)": "Blue",
            f"predict({_FOUR}, {_COLORS}, (3, 2.9), 3)": "Red",
        },
    ),
)
_SCORING = (
    "5. Score it\n\nThe test set holds penguins that are not in the training set. Predict each of "
    "`test_points` from `train_points` and `train_labels`. Return the accuracy: the share of the "
    "predictions that match `test_labels`, from 0 to 1."
)
_ONWARD = """## Go further

1. The training set has 45 penguins. Why does k = 45 score so badly?
2. Change `distance` to add up the gaps without squaring them (use `abs`). That is the Manhattan
   distance. Do any predictions change?
3. Why would it be unfair to try every k, and report the best accuracy on the test set?"""


def notebook() -> str:
    """The text of the .ipynb file."""
    penguins = colony()
    tested = [row % TEST_EVERY == 0 for row in range(len(penguins))]
    trained = [not each for each in tested]
    data = ["# A point is a penguin's (flipper length, bill length) in millimeters."]
    for name, rows in ("train", trained), ("test", tested):
        points = [tuple(point) for point in penguins.X[rows].tolist()]
        for line in f"points = {points}", f"labels = {penguins.labels[rows].tolist()}":
            data.append(fill(f"{name}_{line}", 88, subsequent_indent="    "))

    def accuracy(k: int) -> float:
        X, y = penguins.X, penguins.labels
        return float((classify(X[trained], y[trained], X[tested], Rules(k)) == y[tested]).mean())

    scoring: Task = _SCORING, "accuracy(k)", {f"accuracy({k})": accuracy(k) for k in KS}
    cells = [("markdown", _WELCOME), ("code", "\n".join([*data, "\n", _CHECK]))]
    for words, function, calls in (*_TASKS, scoring):
        checks = "\n".join(f"check({call!r}, {result!r})" for call, result in calls.items())
        cells += (
            ("markdown", f"## {words}"),
            ("code", f"def {function}:\n{_BLANK}"),
            ("code", checks),
        )
    return notebook_file([*cells, ("markdown", _ONWARD)]).decode()
