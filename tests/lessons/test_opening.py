"""Every claim of the steps among the penguins, and the words of the whole lesson."""

import itertools
import re

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from datasets.penguins import SPECIES, colony
from datasets.worked import FOUR_POINTS
from knn_lab.lessons.arithmetic_words import TIE
from knn_lab.lessons.how_it_works import opening, replies
from knn_lab.lessons.how_it_works.compute.cells import voronoi_cells
from knn_lab.lessons.how_it_works.steps import STEPS
from knn_lab.lessons.step import worded
from knn_lab.scenes.edits import Edits, write_edits
from knn_lab.scenes.lattice import lattice_over
from knn_lab.shell.glossary import TERMS
from tests.lessons.visits import ODD_LINKS, arriving, by_slug, opened, served

STEP = by_slug(STEPS)
FLIP = STEP["flip"]
NEAR, NEAR_TOO, FAR = (216, 36), (220, 36), (172, 68)


def with_added(*points, **link):
    edits = Edits(added=tuple((*map(float, at), SPECIES.index(name)) for at, name in points))
    return opened(FLIP, {"edits": write_edits(edits), **link}, revealed=False)


def at_every_extreme(step):
    """The step as it opens, and with its test point and sliders at their ends."""
    page = opened(step)
    yield page
    if not step.scene or step is FLIP:
        return
    left, right, bottom, top = step.scene.points.window
    spots = [step.scene.query, *itertools.product((left, right), (bottom, top))]
    for (x, y), k, w in itertools.product(spots, (1, 2, 4, 11), (0, 1, 2)):
        yield arriving(step, {"x": f"{x}", "y": f"{y}", "k": f"{k}", "w": f"{w}"})[0]


@pytest.mark.parametrize("step", STEPS, ids=STEP)
def test_a_step_has_all_its_words_and_they_fit_their_column(step):
    for page in at_every_extreme(step):
        options = step.guess.options if step.guess else {}
        limits = [(step.intro, 210), (step.question, 100), (step.takeaway, 140)]
        limits += [(step.explanation, 330), *((each.reply, 150) for each in options.values())]
        for words, most in limits:
            text = re.sub(r"\[\[([^]|]+)[^]]*]]", r"\1", worded(words, page))
            assert 0 < len(text) <= most
        assert not step.guess or step.guess.answer(page) in options


def test_each_term_is_marked_in_the_step_that_the_glossary_names_and_not_used_before():
    read = ""
    for step in STEPS:
        own = {name for name, term in TERMS.items() if term.step == f"how_it_works/{step.slug}"}
        text = " ".join([step.intro, step.question, step.takeaway, step.explanation]).lower()
        assert own <= set(re.findall(r"\[\[(?:[^]|]+\|)?([^]]+)]]", text)) <= TERMS.keys()
        assert [name for name in own if re.search(rf"\b{name}\b", read)] == []
        read += text
    assert "1/d" not in read.partition("with 1/d weighting, a vote counts 1 divided by")[0]


@pytest.mark.parametrize("slug", ["penguin", "ring"])
def test_the_first_guesses_hold_no_trick(slug):
    scene = STEP[slug].scene
    found = scene.model.explain(scene.query)
    assert not (found.vote_tie)
    assert not (found.distance_tie)
    assert scene.points.labels[found.neighbors[0]] == found.prediction
    assert scene.regions == "off"  # until the step that explains them


@pytest.mark.parametrize("slug", ["penguin", "ring"])
def test_a_reply_counts_the_neighbors_of_the_species_that_was_guessed(slug):
    points = colony()
    for x, y in lattice_over(points.window, (7.3, 5.1)).positions.tolist():
        page = opened(STEP[slug], {"x": f"{x}", "y": f"{y}"})
        nearest = np.argsort(np.hypot(*(points.X - (x, y)).T), kind="stable")[:5]
        for name, option in STEP[slug].guess.options.items():
            count = (points.labels[nearest] == name).sum()
            said = re.search(r"(?:gets|one,) (\w+)", option.reply(page))[1]
            assert said in (f"{count}", {0: "none", 5: "all"}.get(count))


def test_a_voronoi_cell_holds_the_spots_that_its_penguin_is_nearest_to():
    points = colony()
    spots = lattice_over(points.window).positions
    distances = np.linalg.norm(spots[:, None] - points.X, axis=2)
    for row, cell in enumerate(voronoi_cells(points)):
        edges = ConvexHull(cell).equations
        outside = (spots @ edges[:, :2].T + edges[:, 2]).max(axis=1)
        nearest = distances[:, row] <= distances.min(axis=1)
        assert (outside[nearest] < 0.02).all()
        assert (outside[~nearest] > -0.02).all()
        assert cell[0] == cell[-1]


@pytest.mark.parametrize(("k", "needed"), [(opening.FLIP_K, 2), (opening.LARGER_K, 5)])
def test_the_takeaway_counts_the_wrong_entries_that_a_flip_takes(k, needed):
    def flips(names):
        scene = with_added(*((opening.FLIP_SPOT, name) for name in names), k=f"{k}").scene
        return scene.model.explain(scene.query).prediction != "Gentoo"

    assert flips(["Adelie"] * needed)
    assert not any(map(flips, itertools.combinations_with_replacement(SPECIES, needed - 1)))
    assert FLIP.takeaway.startswith("At k = 3, two wrong")
    assert FLIP.takeaway.endswith("At k = 9, it takes 5 of them.")


def test_every_neighbor_starts_out_as_gentoo_at_every_k_and_a_link_cannot_move_the_point():
    for k in opening.KS:
        page, notices = arriving(FLIP, {"k": f"{k}", "x": "180"})
        assert page.scene.model.explain(page.scene.query).tally == {"Gentoo": k}
        assert notices


@pytest.mark.parametrize(
    ("added", "hint"),
    [
        ([], "Tap the board"),
        ([(NEAR, "Adelie")], "took one vote"),
        ([(NEAR, "Adelie"), (FAR, "Adelie")], "too far away"),
        ([(NEAR, "Gentoo")], "Choose another species"),
        ([(NEAR, "Adelie"), (NEAR_TOO, "Chinstrap")], "a vote each"),
    ],
)
def test_an_unfinished_flip_gets_the_hint_that_it_needs_even_at_k_1(added, hint):
    page = with_added(*added, k="1")
    assert not FLIP.goal.met(page)
    assert hint in FLIP.goal.hint(page)


def test_two_of_a_kind_flip_it_and_so_does_show_me():
    assert FLIP.goal.met(with_added((NEAR, "Chinstrap"), (NEAR_TOO, "Chinstrap")))
    page = opened(FLIP, {"k": "9"}, revealed=False)
    page.set(**FLIP.proof(page))
    assert page.scene.model.explain(page.scene.query).tally == {"Adelie": 2, "Gentoo": 1}


@pytest.mark.parametrize("odd", ODD_LINKS)
def test_an_odd_link_still_gets_a_flip_board_and_a_hint(odd):
    page, _ = arriving(FLIP, odd(colony()))
    assert served(opening.flip_board, page)["addons"][0]["data"]["shown"] == 0
    assert FLIP.goal.met(page) or FLIP.goal.hint(page)


def test_each_formula_is_answered_with_its_own_value():
    page = opened(STEP["measure"])
    said = [option.reply(page).split(". ")[0] for option in STEP["measure"].guess.options.values()]
    assert said == ["For A it gives 3", "For A it gives 5", "For A it gives 2.24"]


def test_the_replies_on_the_four_points_are_true_wherever_the_test_point_is():
    points = FOUR_POINTS.points
    for (x, y), k in itertools.product(lattice_over(points.window, (1, 1)).positions, (1, 2, 3, 4)):
        page = opened(STEP["vote"], {"x": f"{x}", "y": f"{y}", "k": f"{k}"})
        squares = ((points.X - (x, y)) ** 2).sum(axis=1)
        voters = [points.names[row] for row in np.argsort(squares, kind="stable")[:k]]
        for name, square in zip(points.names, squares, strict=True):
            verb = "shares" if (squares == square).sum() > 1 else "takes"
            assert f"{verb} {(squares < square).sum() + 1}" in replies.place_of(name, page)
        blue = len({"C", "D"} & {*voters})
        assert replies.blue_points(f"{blue}", page) == f"KNN takes {', '.join(voters)}."
        for wrong in {0, 1, 2} - {blue}:
            reply = replies.blue_points(f"{wrong}", page)
            assert (reply[0] in voters) == (" not " not in reply) == (wrong < blue)
        assert ("same" in replies.votes_for(TIE, page)) == (2 * blue == k)
