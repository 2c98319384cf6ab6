"""A lesson step and its board, with no browser."""

import json

from knn_lab.board.reply import reply
from knn_lab.board.request import Exchange
from knn_lab.scenes.edits import Edits, write_edits
from knn_lab.shell.state import PageState

# Each takes the step's points and returns a link's values.
ODD_LINKS = (
    lambda _: {"k": "1", "p": "inf", "w": "16", "x": "1e13", "y": "-1e13"},
    lambda _: {"k": "2", "p": "1e300", "vties": "abstain", "dties": "all"},
    lambda _: {"k": "1200", "edits": write_edits(Edits(added=((1.0, 1.0, 0),)))},
    lambda points: {"edits": write_edits(Edits(deleted=tuple(range(1, len(points)))))},
    lambda points: {"edits": write_edits(Edits(deleted=tuple(range(len(points)))))},
)


def by_slug(steps):
    return {step.slug: step for step in steps}


def arriving(step, link=None, revealed=True):
    """The page, and its notices about the link."""
    page = PageState(step.slug)
    page.declare(step.scene, step.settings)
    page.asks = True
    return page, page.adopt({**(link or {}), "reveal": str(int(revealed))})


def opened(step, link=None, revealed=True):
    page, notices = arriving(step, link, revealed)
    assert not any("The link's" in notice for notice in notices)
    return page


def served(spec, page):
    """What the browser is told, without the blobs."""
    data = reply(spec(page), page, Exchange(), ())
    return json.loads(data[4 : 4 + int.from_bytes(data[:4], "little")])
