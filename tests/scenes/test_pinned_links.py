"""Links of format 1, with the points and answers that they gave when it was released.

People keep these in slides for years. Never update a value here: migrate instead.
"""

import hashlib
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

import knn_core
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.scene import SETTINGS, Scene
from knn_lab.scenes.settings import read_link


def digest(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


def opened(link):
    """The test point, its verdict and neighbors, and digests of the points and of the regions."""
    values, notices = read_link(dict(parse_qsl(link)), SETTINGS)
    assert not notices
    scene = Scene(**values)
    points, found = scene.points, scene.model.explain(scene.query)
    regions = scene.model.classify(lattice_over(points.window).coarser(4).positions)
    return (
        scene.query,
        found.prediction,
        found.neighbors[:3].tolist(),
        digest(points.X.tolist(), points.labels.tolist(), points.classes, points.axes),
        digest(regions.tolist()),
    )


PINNED = {
    "": ((4.0, 3.0), "Blue", [52, 55, 16], "9c701abf9c3a", "a5f2eeebefaf"),
    "data=moons&n=200&noise=10&seed=7&k=15": (
        (4.0, 3.0),
        "Orange",
        [154, 116, 172],
        "cbccad148f68",
        "80a579d182e5",
    ),
    "data=circles&p=inf&x=4.5&y=4.6": (
        (4.5, 4.6),
        "Blue",
        [42, 43, 3],
        "fa221f292cdb",
        "0e09e7191c9d",
    ),
    "data=spirals&n=1000&w=2": (
        (4.0, 3.0),
        "Blue",
        [417, 856, 864],
        "a95b62d9a7c4",
        "034d356c923e",
    ),
    "data=xor&k=4&vties=random&draw=3": (
        (4.0, 3.0),
        "Blue",
        [14, 17, 15],
        "60f53af8b6e4",
        "0bbad2863f2e",
    ),
    "data=imbalanced&k=30&p=1.5": (
        (4.0, 3.0),
        "Blue",
        [12, 49, 10],
        "62c8d74b6520",
        "63e1e63fcfe6",
    ),
    "data=iris&k=7&p=1": ((6.1, 3.2), "versicolor", [70, 91, 127], "3f6e9e4b2ff8", "a2c1b8fd84d6"),
    "data=iris&dties=random&draw=5&vties=shrink&k=2": (
        (6.1, 3.2),
        "versicolor",
        [91, 70],
        "3f6e9e4b2ff8",
        "31cc50c174b7",
    ),
    "data=penguins&fx=0&fy=3&scale=zscore&dties=all": (
        (45.8, 4520.0),
        "Gentoo",
        [151, 110, 156],
        "1b7644c0debd",
        "5fa07baeadda",
    ),
    "data=wine&scale=robust&vties=weighted&k=6": (
        (12.95, 2.75),
        "class_0",
        [25, 73, 123],
        "a637d48d8e5f",
        "ba9ce63fda0a",
    ),
    "data=cancer&fx=22&fy=27&scale=minmax&k=19": (
        (151.5, 0.148),
        "malignant",
        [321, 460, 95],
        "56d0e2b45a70",
        "baf805277e1c",
    ),
    (
        "k=1&edits=eNoljEELAiEQhf9KzHkSdbOoa9G5u3kQdVVYdiE3DKL_3rge3vAe38d8wSU7x-DhorVELZ"
        "hCSRHGGAQfprBujOOJtvW-mwcmFQ6M49A0N9lSQiEAtyUCwtWudB9jePnd88356Gjec0nQnny6mkKOqX"
        "m1F0I1z36pBPeCfp8pWzkyZX5_bDcwzw"
    ): ((4.0, 2.8), "Fish", [58], "7d23fa3749f1", "74767d8c461f"),
}


@pytest.mark.parametrize("link", PINNED)
def test_a_released_link_gives_the_same_picture(link):
    assert opened(link) == PINNED[link]


def test_no_link_draws_from_a_stream_that_numpy_may_change():
    """Only RandomState's is frozen."""
    package = Path(knn_core.__file__).parent
    sources = [
        *package.glob("*.py"),
        *package.with_name("datasets").glob("*.py"),
        *(package.with_name("knn_lab") / "scenes").glob("*.py"),
    ]
    assert len(sources) > 20
    used = re.compile(r"(random\.|import .*)default_rng")
    assert [file.name for file in sources if used.search(file.read_text("utf-8"))] == []
