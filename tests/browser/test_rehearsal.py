"""A server that is left alone works the lessons out before anyone asks."""

from playwright.sync_api import expect

from knn_lab.lessons.limits.boards import CANDIDATES
from tests.support.harness import ROOT, Server

PROBED_APP = """
import sys, threading; sys.path.insert(0, "")
import streamlit as st
from knn_lab.shell import menu, warmup
warmup.warm_up(tuple(menu.TITLES)).result()
for thread in threading.enumerate():
    if thread.name == "rehearsal":
        thread.join()
from knn_lab.lessons.limits.compute.selection_leak import attempts
st.text(f"{len(attempts.cache)} stops are ready")
"""


def test_every_step_is_rehearsed_in_silence_down_to_the_stops_of_its_slider(visit, tmp_path):
    (script := tmp_path / "probed.py").write_text(PROBED_APP)
    with Server(script, cwd=ROOT) as server:
        me = visit(on=server)
        me.page.goto(server.url)
        ready = me.page.get_by_text(f"{len(CANDIDATES.stops)} stops are ready")
        expect(ready).to_be_visible(timeout=240_000)
        assert "rehearsal" not in server.log()
