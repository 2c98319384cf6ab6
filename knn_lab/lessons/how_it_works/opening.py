"""The five steps that open the course: a drawn digit, and then KNN among the penguins."""

from collections.abc import Callable
from functools import partial

from datasets.penguins import SPECIES, colony
from datasets.worked import Case
from knn_core import Explanation
from knn_lab.board import Addon, Board, Slider, board
from knn_lab.lessons.how_it_works.compute.cells import voronoi_cells
from knn_lab.lessons.how_it_works.compute.examples import examples
from knn_lab.lessons.how_it_works.pad import INK, pad
from knn_lab.lessons.how_it_works.replies import votes_for
from knn_lab.lessons.staging import staged
from knn_lab.lessons.step import Goal, Guess, Option, Step
from knn_lab.scenes.edits import Edits
from knn_lab.scenes.settings import Values
from knn_lab.shell.state import PageState

FLIP_K, LARGER_K = 3, 9
FLIP_SPOT = 218, 38  # in open space, so that the ring is large enough for a finger
USUAL = "Gentoo"  # its verdict among the real penguins, at every k on offer
KS = 1, 3, 5, 7, 9, 11


def _among_penguins(x: float, y: float, k: int) -> Case:
    return Case(colony(), (x, y), k, snap=(0.4, 0.4))


def _k_slider(page: PageState) -> list[Slider]:
    return [Slider("k", "k", [k for k in KS if k <= len(page.scene.points)])]


def penguin_board(_: PageState) -> Board:
    portrait = Addon("newcomer", spoils=False)
    return Board(sliders=(), table="none", addons=[portrait], explained=("k",))


def ring_board(page: PageState) -> Board:
    return Board(
        sliders=_k_slider(page) if page.revealed else (),
        table="none",
        legend=False,
        addons=[Addon("ballots", spoils=False)],
    )


def paint_board(page: PageState) -> Board:
    painted = page["reveal"]
    cells = voronoi_cells(page.scene.points) if painted else []
    return Board(
        sliders=_k_slider(page) if painted else (),
        table="none",
        addons=[Addon("paint", {"painted": painted, "cells": cells})],
    )


def flip_board(page: PageState) -> Board:
    points, added = page.scene.points, page.scene.edits.added
    rivals = [c for *_, c in added if points.classes[c] != USUAL]
    reached = page["reveal"] or _flipped(page)
    shown = (rivals[-1] if rivals else 0) if reached else None
    data = {"shown": shown, "original": len(points) - len(added)}
    return Board(
        sliders=_k_slider(page) if reached or page["k"] != FLIP_K else (),
        handle="fixed",
        table="none",
        tools=("add",),
        addons=[Addon("indicator", data)],
    )


def _species(page: PageState) -> str:
    return str(page.scene.model.explain(page.scene.query).prediction)


def _species_guess(reply: Callable[[str, PageState], str]) -> Guess:
    return Guess(tuple(Option(name, partial(reply, name)) for name in SPECIES), _species)


def _look_alikes(species: str, page: PageState) -> str:
    found = page.scene.model.explain(page.scene.query)
    count, k = int(found.tally.get(species, 0)), page.scene.model.rules.k
    share = "none" if not count else "all" if count == k else count
    words = f"Of the {k} penguins most like this one, {share} {'are' if count > 1 else 'is'} "
    tie = " The vote is tied, and the first name in the alphabet wins." * (
        species in found.vote_tie
    )
    return f"{words}{species}.{tie}"


def _flip_vote(page: PageState) -> Explanation:
    """At the goal's own k, wherever the slider is."""
    model = page.scene.model
    return model.with_rules(k=min(FLIP_K, len(model.points))).explain(page.scene.query)


def _flipped(page: PageState) -> bool:
    if not page.scene.edits.added:
        return False
    found = _flip_vote(page)
    return found.prediction != USUAL and not found.vote_tie


def _flip_hint(page: PageState) -> str:
    added, points = page.scene.edits.added, page.scene.points
    if not added:
        return "Tap the board to add a penguin."
    found = _flip_vote(page)
    if found.vote_tie:
        return "Three species have a vote each. Add one more of the same species."
    if points.labels[-1] == USUAL:
        return f"That one is a {USUAL} too. Choose another species."
    if len(points) - 1 not in found.neighbors:
        return "That one is too far away to vote. Add one inside the ring."
    return "That took one vote. Add another inside the ring."


def _two_adelies(page: PageState) -> Values:
    x, y = FLIP_SPOT
    added: Values = {"edits": Edits(added=((x - 4, y - 2, 0), (x + 4, y - 2, 0)))}
    return added if page["k"] == FLIP_K else added | {"k": FLIP_K}


OPENING = (
    Step(
        "digit",
        "Reading digits",
        "Draw any digit from 0 to 9. Can the computer read it?",
        pad,
        "Nobody gave it rules for reading. It finds the stored digits that have ink in the same "
        "places as yours, and they vote.",
        settings=(INK,),
        intro="This computer has stored thousands of handwritten digits. Each has a [[label]], "
        "which says what digit it is. Together, these examples are its [[training set]].",
        explanation="Learning from labeled examples is called [[supervised learning]]. The "
        "computer is only as good as its examples, so try to fool it with an odd style, or pick "
        "“Hard”. Then teach it the right label, and draw that digit again.",
        goal=Goal(
            lambda page: bool(page["ink"] or page["reveal"]),
            lambda _: {"ink": examples()["3"]},
            "Draw on the pad with your finger or the mouse.",
        ),
    ),
    Step(
        "penguin",
        "Features",
        "The “?” is a new penguin. Which species do you think it is?",
        partial(board, spec=penguin_board),
        "Similar penguins sit close together, so a new one is probably the same species as those "
        "around it.",
        _species_guess(_look_alikes),
        intro="You are a field worker in Antarctica. Each mark is a penguin whose species you "
        "know. Its position shows two measurements, called [[features|feature]]: flipper length "
        "across, and bill (beak) length up.",
        explanation="The “?” is the [[test point]], the new case that needs a label. Each "
        "possible label is a [[class]]: here, a species. The ring holds the 5 penguins most like "
        "it, and the bars count their votes. Drag the “?” to try another penguin.",
        **staged(_among_penguins(226, 46, 5), regions="off"),
    ),
    Step(
        "ring",
        "Nearest neighbors",
        "Which species will get the most votes?",
        partial(board, spec=ring_board),
        "Find the k nearest neighbors, and let them vote. The method is called [[KNN]] for short.",
        _species_guess(votes_for),
        intro="How does the computer decide? A ring grows around the test point until it holds "
        "[[k]] known penguins, its neighbors. Each votes for its own species. Here k starts at 5, "
        "and you can change it after you guess.",
        explanation="“Nearest” is measured in a straight line, the [[Euclidean distance]]. KNN "
        "does no work until you ask, which is called [[lazy learning]]. It keeps every example "
        "and never boils them down to a formula, which makes it [[non-parametric]]. Now drag the "
        "test point, and change k.",
        **staged(_among_penguins(208, 56, 5), ("k",), regions="off"),
    ),
    Step(
        "paint",
        "Decision regions",
        "Drag the test point all over the board to paint the map.",
        partial(board, spec=paint_board),
        "The colored background is a map of what KNN would predict at every spot.",
        intro="A map would save you from counting votes for every new penguin. Wherever the test "
        "point goes on this board, it now leaves its prediction behind.",
        explanation="Each color is a [[decision region]], and a border between two is a "
        "[[decision boundary]]. Thin stripes mark ties, such as a vote of 2, 2 and 1. Slide k to "
        "1, and each penguin gets its own patch: the spots nearest to it, called its [[Voronoi "
        "cell]].",
        goal=Goal(
            lambda page: page["reveal"],  # paint.js sets it, once enough is painted
            lambda _: {},
            "Sweep from side to side, as with a brush.",
        ),
        **staged(_among_penguins(202, 58, 5), ("k",)),
    ),
    Step(
        "flip",
        "Vote share",
        f"Add two penguins of another species, so that {USUAL} loses the vote.",
        partial(board, spec=flip_board),
        f"At k = {FLIP_K}, two wrong entries can flip this prediction. At k = {LARGER_K}, it "
        f"takes {LARGER_K // 2 + 1} of them.",
        intro=f"In your field notes, this test point's {FLIP_K} nearest neighbors are all {USUAL}. "
        "How much harm could a few wrong entries do?",
        explanation="A class's [[vote share]] is its votes divided by k. That is KNN's estimate of "
        "the class's probability, and the formula is the textbook way to write it. A larger k "
        f"makes each vote a smaller share: slide k up to {LARGER_K}, and try to flip it again.",
        goal=Goal(_flipped, _two_adelies, _flip_hint),
        **staged(_among_penguins(*FLIP_SPOT, FLIP_K), ("k", "edits"), movable=False),
    ),
)
