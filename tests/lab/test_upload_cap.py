"""All visitors' uploads share one allowance of memory, and a refused one takes none."""

import gc
import inspect
import threading
from weakref import WeakKeyDictionary, ref

import pytest
from starlette.formparsers import MultiPartParser
from streamlit.runtime import Runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.testing.v1 import AppTest

from knn_lab.lab import allowance, tasks, uploads
from knn_lab.lab.source import Files
from knn_lab.scenes.turns import WORKING_MEGABYTES, turn

REFUSAL = "holding too many large files"


def csv(rows):
    return ("size,kind\n" + "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(rows))).encode()


def uploaded(data, replaces=None):
    file = uploads.hold("plants.csv", data, replaces)
    return uploads.start_reading(file, replaces=replaces).result("Reading")


@pytest.fixture
def allow(monkeypatch):
    monkeypatch.setattr(allowance, "_held", WeakKeyDictionary())
    return lambda size: monkeypatch.setattr(allowance, "HELD_MEGABYTES", size / 2**20)


@pytest.fixture
def holding_one(allow):
    """An upload, with too little left for a second. It is in a list, for a test to let go."""
    held = [uploaded(csv(2000))]
    allow(2.4 * sum(allowance._held.values()))
    return held


def test_a_file_that_fits_alone_is_refused_until_another_visitor_leaves(holding_one):
    with pytest.raises(ValueError, match=REFUSAL):
        uploaded(csv(2000))
    holding_one.clear()
    assert len(uploaded(csv(2000)).data.table) == 2000


def test_the_upload_being_replaced_does_not_count(holding_one):
    assert len(uploaded(csv(2000), replaces=holding_one[0]).data.table) == 2000


def test_a_file_and_its_table_together_take_at_most_half_of_what_is_left(holding_one, allow):
    size = sum(allowance._held.values())
    allow(2.99 * size)
    with pytest.raises(ValueError, match=REFUSAL):
        uploaded(csv(2000))
    allow(3.01 * size)
    assert len(uploaded(csv(2000)).data.table) == 2000


def test_a_file_that_is_read_again_still_counts(holding_one):
    [first] = holding_one
    uploads.start_reading(first.file, header=1, replaces=first).result("Reading")
    assert first.file in allowance._held
    assert first.file not in allowance._replaced


def test_a_small_file_fits_where_a_large_one_does_not(holding_one):
    with pytest.raises(ValueError, match=REFUSAL):
        uploaded(csv(2000))
    assert len(uploaded(csv(200)).data.table) == 200


def test_the_browser_is_told_to_send_only_what_there_is_room_for(allow):
    def page():
        from knn_lab.lab.uploads import uploader

        uploader("A file", "data", print)

    def offer():
        shown = AppTest.from_function(page, default_timeout=60).run()
        [box] = shown.get("file_uploader")
        return box.proto.max_upload_size_mb, [caption.value for caption in shown.caption]

    assert offer() == (25, [])
    allowance.admit({(first := threading.Event()): 60 * 2**20})
    assert offer() == (5, ["The server is holding many files, so for now it takes up to 5 MB."])
    allowance.admit({threading.Event(): 2**20}, replacing=[first])
    assert offer() == (25, [])


def test_a_refused_visitor_is_told_why_and_keeps_their_table(holding_one):
    files = Files(upload=(mine := uploaded(csv(40))))
    files.receive(None, "more.csv", csv(49_000))
    assert REFUSAL in files.refusal.words
    assert (files.arrival, files.upload) == (None, mine)


def test_a_refused_file_is_let_go_without_a_garbage_collection():
    file = uploads.hold("ragged.csv", csv(2000) + b"1,2,3\n")
    gone = ref(file)
    gc.disable()
    try:
        reading = uploads.start_reading(file)
        del file
        with pytest.raises(ValueError, match="line 2,002 has 3 fields"):
            reading.result("Reading")
        assert gone() is None
    finally:
        gc.enable()


def test_large_work_is_told_its_place_in_line_while_small_work_passes(monkeypatch):
    told, shown = threading.Event(), []

    class Bar:
        def progress(self, _, words):
            shown.append(words)
            if "in line" in words:
                told.set()

        def empty(self):
            pass

    monkeypatch.setattr(tasks.st, "empty", Bar)
    with turn(WORKING_MEGABYTES):
        large = tasks.Task(lambda _: "large", 100, patient=True)
        assert tasks.Task(lambda _: "small", 1).result("Reading") == "small"
        threading.Thread(target=large.result, args=("Reading",), daemon=True).start()
        assert told.wait(30)
    assert large.result("Reading") == "large"
    assert any("number 1 in line" in words for words in shown)


def test_the_insides_that_uploads_lean_on_are_still_there():
    assert "self.spool_max_size" in inspect.getsource(MultiPartParser)
    assert callable(MemoryUploadedFileManager.remove_session_files)
    assert {"is_active_session", "close_session", "stopped"} <= set(dir(Runtime))
