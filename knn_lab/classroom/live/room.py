"""A room: what its phones are shown, who is there, and their votes.

Nothing here is the only copy. The host's browser can open the room again, and each phone then
casts its vote again, so a room outlives its server.
"""

import hashlib
import json
import re
import secrets
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from time import time
from typing import Any, Literal

from knn_lab.classroom.live.store import IDLE_SECONDS, SEAL, Store
from knn_lab.scenes.caching import shared_cache

MAX_ROOMS, MAX_MEMBERS = 100, 600
MAX_VOTES = 800  # on one question, as members come and go; a link holds a survey of that many
ABSENT_SECONDS = 20  # a member whom no server has vouched for since then has left

CODE_LENGTH = 6
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"  # they spell no word, and none looks like a digit
_ROOMS = "knn-lab:rooms"

type Phase = Literal["open", "closed", "shown", "revealed", "ended"]


class Refused(ValueError):
    """The message is for the user."""


@shared_cache(256)
def code_of(secret: str) -> str:
    """A room's code follows from its host's secret, so nobody else can open it after a restart.

    The hash is a slow one, because there are only 47 million codes to search.
    """
    digest = hashlib.scrypt(secret.encode(), salt=b"knn-lab room", n=2**12, r=8, p=1)
    number, base = int.from_bytes(digest), len(_LETTERS)
    return "".join(_LETTERS[number // base**place % base] for place in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """In any case, and with any spaces or dashes."""
    code = re.sub(r"[\s-]", "", typed).upper()
    if not re.fullmatch(f"[A-Z]{{{CODE_LENGTH}}}", code):
        raise Refused(f"A class code has {CODE_LENGTH} letters. It is on the projector.")
    return code


@dataclass(frozen=True, eq=False)
class Screen:
    """What phones follow. The last three are empty until the reveal."""

    phase: Phase = "open"
    stop: list[Any] | None = None  # as `write_ref` gives it; None while the class joins
    place: str = ""  # "3 of 8"
    ballot: str = ""  # names one round of one stop
    link: str = ""  # the settings of the stop's picture
    answer: str = ""
    takeaway: str = ""
    mistakes: dict[str, str] = field(default_factory=dict)  # by response; empty if it is right


@dataclass(frozen=True)
class Room:
    store: Store
    code: str

    def publish(self, secret: str, screen: Screen) -> None:
        """Open the room if need be, and show this on its phones. Only the host's secret can."""
        owner = hashlib.sha256(secret.encode()).hexdigest()
        if code_of(secret) != self.code or self.store.get(self._key(), "owner") not in (
            None,
            owner,
        ):
            raise Refused("This class was opened in another browser, which alone controls it.")
        if screen.phase == "ended":
            self.store.remove(_ROOMS, [self.code])
        else:
            self._forget(_ROOMS, IDLE_SECONDS)
            if not self.store.add(_ROOMS, self.code, str(time()), MAX_ROOMS):
                raise Refused(f"This server already has {MAX_ROOMS} live classes. Try again later.")
        if screen.phase == "open":
            self.store.remove(self._key(screen.ballot), [SEAL])
        else:
            self.store.put(self._key(screen.ballot), {SEAL: ""})
        written, version = json.dumps(asdict(screen)), secrets.token_hex(8)
        self.store.put(self._key(), {"owner": owner, "screen": written, "version": version})

    def screen(self) -> Screen | None:
        """The very same object until the host publishes again. None if there is no such room."""
        version = self.store.get(self._key(), "version")
        return _screen(self, version) if version else None

    def admit(self, who: str) -> bool:
        return self.store.add(self._key("members"), who, str(time()), MAX_MEMBERS)

    def vouch(self, present: Collection[str]) -> None:
        """Each server does this every few seconds, for the members whose connections it holds."""
        if present:
            self.store.put(self._key("members"), dict.fromkeys(present, str(time())))
        self._forget(self._key("members"), ABSENT_SECONDS)

    def dismiss(self, gone: Collection[str]) -> None:
        self.store.remove(self._key("members"), gone)

    def members(self) -> set[str]:
        return set(self.store.read(self._key("members")))

    def cast(self, ballot: str, who: str, vote: str) -> bool:
        """It replaces that member's last vote. False if the vote has closed."""
        return self.store.add(self._key(ballot), who, vote, MAX_VOTES)

    def vote_of(self, ballot: str, who: str) -> str | None:
        return self.store.get(self._key(ballot), who)

    def votes(self, ballot: str) -> dict[str, str]:
        votes = self.store.read(self._key(ballot))
        votes.pop(SEAL, None)
        return votes

    def close(self, ballot: str) -> dict[str, str]:
        """The votes. Every one that was accepted is among them, and no more will be."""
        self.store.put(self._key(ballot), {SEAL: ""})
        return self.votes(ballot)

    def _key(self, part: str = "room") -> str:
        return f"knn-lab:{self.code}:{part}"

    def _forget(self, table: str, seconds: float) -> None:
        stamps, oldest = self.store.read(table), time() - seconds
        self.store.remove(table, [name for name, at in stamps.items() if float(at) < oldest])


@shared_cache(2 * MAX_ROOMS)
def _screen(room: Room, version: str) -> Screen | None:
    written = room.store.get(room._key(), "screen")
    return Screen(**json.loads(written)) if written else None
