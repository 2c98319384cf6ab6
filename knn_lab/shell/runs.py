"""How every run for a visitor begins: in line behind the answers that are waiting to be sent.

Each time round its event loop, Streamlit sends one message, but starts every run that has been
asked for. On a full server, finished answers would pile up for seconds behind new work.
"""

import asyncio
import time
from contextlib import nullcontext, suppress

from knn_lab.scenes.turns import check_wanted, note_wait
from knn_lab.shell.insides import event_loop, stop_if_unwanted
from knn_lab.shell.warmup import note_a_run

MESSAGES = 20  # about what a run sends; with none waiting, so many rounds take 0.2 ms
LONGEST_SECONDS = 10  # a server that is shutting down never answers

_line, _door = asyncio.Lock(), asyncio.Lock()


def begin_run(arriving: bool = False) -> None:
    """Visitors who are `arriving` join the line one at a time, so that a hall cannot fill it."""
    note_a_run()
    check_wanted.set(stop_if_unwanted)
    if loop := event_loop():
        start = time.monotonic()
        passed = asyncio.run_coroutine_threadsafe(_let_messages_pass(arriving), loop)
        with suppress(TimeoutError):
            passed.result(LONGEST_SECONDS)
        note_wait(time.monotonic() - start)


async def _let_messages_pass(arriving: bool) -> None:
    async with _door if arriving else nullcontext(), _line:
        for _ in range(MESSAGES):
            await asyncio.sleep(0)
