"""Every step, drawn once for nobody, so that no student is the first to need its sums.

A step keeps its results in caches that all visitors share. Filling them takes seconds, which a
class on a small server would otherwise spend queueing.
"""

from collections.abc import Callable, Iterator
from functools import partial

from knn_lab.lessons.stop import StepStop, steps_of
from knn_lab.shell.menu import LESSONS
from knn_lab.shell.state import PageState


def rehearsals() -> Iterator[Callable[[], None]]:
    """Call each outside any visitor's run, where Streamlit's commands draw nothing."""
    for route in LESSONS:
        for step in steps_of(route).values():
            yield partial(_rehearse, StepStop(route, step))


def _rehearse(stop: StepStop) -> None:
    """As its link shows it, and as the reveal of its answer leaves it."""
    page = PageState(stop.key)
    page.declare(stop.step.scene, stop.step.settings)
    page.set(reveal=True)
    stop.show(page, lambda: None)
    if proof := stop.step.proof(page):
        page.set(**proof)
        stop.show(page, lambda: None)
