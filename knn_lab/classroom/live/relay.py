"""One thread that watches the rooms, and pushes each change to the pages that this server holds.

A phone that waits costs nothing, and a new stop reaches it without a run of its script.
"""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from time import sleep

from knn_lab.classroom.live.room import Room, Screen
from knn_lab.classroom.live.store import StoreDown
from knn_lab.shell.insides import Line, push

TICK_SECONDS = 0.1
COUNT_TICKS = 3  # between looks at the votes, for the projector
ROLL_TICKS, VOUCH_TICKS = 10, 50  # between looks at who has left, and who is still there

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class Seat:
    """A page that follows a room."""

    room: Room
    line: Line
    data: Callable[[Screen | None, dict[str, str]], bytes]  # from the screen and its votes
    screen: Screen | None  # that it shows
    who: str = ""  # a member's name for itself
    sent: bytes | None = None  # a projector's last data, since that follows the votes too


_seats: dict[str, Seat] = {}  # by visit
_lock = threading.Lock()
_running = threading.Lock()  # held for as long as the thread lives


def take(seat: Seat) -> None:
    """Call it after every drawing of the component. It replaces the visit's last seat."""
    with _lock:
        if seat.line.is_dead():  # from a run that a newer one has overtaken
            return
        _seats[seat.line.visit] = seat
        if _running.acquire(blocking=False):
            threading.Thread(target=_run, name="live rooms", daemon=True).start()


def _run() -> None:
    for tick in count():
        sleep(TICK_SECONDS)
        rooms = defaultdict[Room, list[Seat]](list)
        with _lock:
            if not _seats:
                _running.release()
                return
            for seat in _seats.values():
                rooms[seat.room].append(seat)
        for room, seats in rooms.items():
            try:
                _serve(room, seats, tick)
            except StoreDown:
                break  # the projector says so at its next click
            except Exception:  # one room's fault must not stop the others
                _log.exception("A live room could not be served.")
                _unseat(seats)


def _serve(room: Room, seats: list[Seat], tick: int) -> None:
    if tick % ROLL_TICKS == 0:
        gone = _unseat([seat for seat in seats if seat.line.is_dead()])
        present = {seat.who for seat in seats if seat.who and seat not in gone}
        room.dismiss({seat.who for seat in gone} - present)
        if tick % VOUCH_TICKS == 0:
            room.vouch(present)
    screen, counting = room.screen(), tick % COUNT_TICKS == 0
    due = [seat for seat in seats if (seat.screen is not screen if seat.sent is None else counting)]
    if not due:
        return
    votes = room.votes(screen.ballot) if screen else {}
    news = {seat: data for seat in due if (data := seat.data(screen, votes)) != seat.sent}
    delivered = push([(seat.line, data) for seat, data in news.items()])
    for (seat, data), done in zip(news.items(), delivered, strict=True):
        if done:
            seat.screen, seat.sent = screen, seat.sent and data


def _unseat(seats: list[Seat]) -> set[Seat]:
    """Those that no newer seat has replaced."""
    with _lock:
        current = [seat for seat in seats if _seats.get(seat.line.visit) is seat]
        return {_seats.pop(seat.line.visit) for seat in current}
