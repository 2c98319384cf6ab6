"""How a page's or a board's run begins: in line behind the answers that are waiting to be sent.

Each time round its event loop, Streamlit sends one message, but starts every run that has been
asked for. On a full server, finished answers would pile up for seconds behind new work. So after a
run has started, the next one waits until the loop has gone round often enough to send an answer.
"""

import asyncio
import threading
import time

from knn_lab.scenes.turns import check_wanted, note_wait
from knn_lab.shell.insides import event_loop, stop_if_unwanted
from knn_lab.shell.warmup import note_a_run

MESSAGES = 20  # about what a run sends
LONGEST_SECONDS = 10  # the loop of a server that is shutting down never comes round

_line, _door = threading.Lock(), threading.Lock()


def begin_run(arriving: bool = False) -> None:
    """Visitors who are `arriving` join the line one at a time, so that a hall cannot fill it."""
    note_a_run()
    check_wanted.set(stop_if_unwanted)
    if not (loop := event_loop()):
        return
    start = time.monotonic()
    in_the_door = arriving and _door.acquire(timeout=LONGEST_SECONDS)
    at_the_front = _line.acquire(timeout=LONGEST_SECONDS)
    if in_the_door:
        _door.release()
    if at_the_front:
        loop.call_soon_threadsafe(_admit_the_next, MESSAGES)
    note_wait(time.monotonic() - start)


def _admit_the_next(rounds: int) -> None:
    if rounds:
        asyncio.get_running_loop().call_soon(_admit_the_next, rounds - 1)
    else:
        _line.release()
