"""All visitors' uploads share one allowance of memory."""

from weakref import WeakKeyDictionary

import pytest

from knn_lab.lab import uploads
from knn_lab.lab.source import Desk

REFUSAL = "holding too many large files"


def csv(rows):
    return ("size,kind\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(rows))).encode()


def uploaded(data, replaces=None):
    return uploads.start_reading(data, "plants.csv", None, replaces).result("Reading")


@pytest.fixture
def allow(monkeypatch):
    monkeypatch.setattr(uploads, "_held", WeakKeyDictionary())
    return lambda size: monkeypatch.setattr(uploads, "HELD_MEGABYTES", size / 2**20)


@pytest.fixture
def holding_one(allow):
    """An upload, with room for one and a half of them. It is in a list, for a test to let go."""
    held = [uploaded(csv(2000))]
    allow(1.5 * uploads._held[held[0]])
    return held


def test_a_file_that_fits_alone_is_refused_until_another_visitor_leaves(holding_one):
    with pytest.raises(ValueError, match=REFUSAL):
        uploaded(csv(2000))
    holding_one.clear()
    assert len(uploaded(csv(2000)).work.data.table) == 2000


def test_the_upload_being_replaced_does_not_count(holding_one):
    assert len(uploaded(csv(2000), replaces=holding_one[0]).work.data.table) == 2000


def test_a_refused_visitor_is_told_why_and_keeps_their_table(holding_one):
    desk = Desk(upload=uploaded(csv(40)))
    mine = desk.upload
    desk.read(csv(4000), "more.csv")
    assert REFUSAL in desk.refusal
    assert desk.reading is None
    assert desk.upload is mine


def test_a_small_file_is_refused_if_its_table_is_too_large(allow):
    data = ("a,b,kind\n" + "".join(f"{i % 7},.{i % 9},{i % 2}\n" for i in range(2000))).encode()
    allow(len(data))
    reading = uploads.start_reading(data, "plants.csv", None, None)
    with pytest.raises(ValueError, match=REFUSAL):
        reading.result("Reading")
    assert not uploads._held
