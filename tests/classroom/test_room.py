"""A room, in memory and in a real Redis."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from knn_lab.classroom.deck import Deck, SceneRef
from knn_lab.classroom.live import phone as phones
from knn_lab.classroom.live import room as rooms
from knn_lab.classroom.live.lecture import Lecture
from knn_lab.classroom.live.phone import MAX_MESSAGES, PER_SECONDS, Phone
from knn_lab.classroom.live.room import Refused, Room, Screen, code_of, read_code
from knn_lab.classroom.live.store import MemoryStore, RedisStore, StoreDown
from tests.support.redis_server import redis_server

DECK = Deck((SceneRef("", "Which class?"),))


@pytest.fixture(scope="module")
def url():
    with redis_server() as running:
        yield running


@pytest.fixture(params=["memory", "redis"])
def make_store(request, url):
    redis.from_url(url).flushall()
    return MemoryStore if request.param == "memory" else lambda *more: RedisStore(url, *more)


def opened(store, secret="secret"):
    lecture = Lecture(DECK, secret, at="1")
    room = Room(store, lecture.code)
    room.publish(secret, lecture.screen())
    return room, lecture.ballot("1")


def message(number, ballot, entry=None):
    return {"who": f"{number:024x}", "ballot": ballot, "entry": entry}


def test_a_secret_always_gives_the_same_code():
    assert code_of("secret") == "BKRSRC"


def test_a_code_is_read_however_it_is_typed():
    assert read_code(" bcd-fg h ") == "BCDFGH"
    for typed in "", "BCDFG", "BCDFG1", "BCD:*H":
        with pytest.raises(Refused, match="6 letters"):
            read_code(typed)


def test_only_the_hosts_secret_controls_a_room_or_opens_it_again(make_store):
    room, ballot = opened(make_store())
    restarted = Room(MemoryStore(), room.code)
    for each in room, restarted:
        for guess in room.code, "", "another secret":
            with pytest.raises(Refused, match="another browser"):
                each.publish(guess, Screen("ended"))
    assert (room.screen().ballot, restarted.screen()) == (ballot, None)


def test_one_room_never_sees_anothers_data(make_store):
    store = make_store()
    (ours, ballot), (theirs, _) = opened(store), opened(store, "other")
    Phone(ours).hear(message(1, ballot, [0]))
    ours.close(ballot)
    assert (theirs.votes(ballot), theirs.members()) == ({}, set())
    assert theirs.cast(ballot, "someone", "vote")


def test_a_browser_has_one_vote_and_can_change_it_until_the_close(make_store):
    room, ballot = opened(make_store())
    tab, reloaded = Phone(room), Phone(room)
    tab.hear(message(1, ballot, [0]))
    tab.hear(message(2, ballot, [0]))  # a connection cannot take another name
    reloaded.hear(message(1, ballot, [1]))
    reloaded.hear(message(1, "votes-of-another-stop", [2]))
    counted = room.close(ballot)
    tab.hear(message(1, ballot, [2]))
    assert counted == room.votes(ballot)
    assert [json.loads(vote)[1] for vote in counted.values()] == [[1]]


def test_every_vote_that_was_accepted_is_in_the_count(make_store):
    room, ballot = opened(make_store())

    def cast(number):
        return room.close(ballot) if number == 150 else room.cast(ballot, str(number), "vote")

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(cast, range(300)))
    accepted = {str(number) for number, result in enumerate(results) if result is True}
    assert 0 < len(accepted) < 299
    assert accepted == results[150].keys()


def test_a_full_room_says_so_and_frees_the_seat_of_one_who_left(make_store, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_MEMBERS", 2)
    room, ballot = opened(make_store())
    seats = [Phone(room) for _ in range(3)]
    for number, phone in enumerate(seats):
        phone.hear(message(number, ballot, [0]))
    assert len(room.votes(ballot)) == 2
    assert b"This class is full" in seats[2].card(room.screen(), None)

    later = time.time() + rooms.ABSENT_SECONDS + 1
    monkeypatch.setattr(rooms, "time", lambda: later)
    room.vouch([seats[0].who])
    seats[2].hear(message(2, ballot))
    assert room.members() == {seats[0].who, seats[2].who}


def test_rooms_are_limited_and_an_ended_one_makes_way(make_store, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    store = make_store()
    room, _ = opened(store)
    with pytest.raises(Refused, match="already has 1 live"):
        opened(store, "other")
    room.publish("secret", Screen("ended"))
    assert opened(store, "other")[0].screen()
    assert room.screen().phase == "ended"


def test_an_idle_room_expires_with_its_votes(make_store):
    room, ballot = opened(make_store(0.3))
    room.cast(ballot, "someone", "vote")
    time.sleep(0.4)
    assert (room.screen(), room.votes(ballot)) == (None, {})


def test_the_rate_is_limited_per_connection(monkeypatch):
    room, ballot = opened(MemoryStore())
    monkeypatch.setattr(phones, "monotonic", lambda: 0)
    hasty, neighbor = Phone(room), Phone(room)
    for entry in [[0]] * MAX_MESSAGES + [[1]]:
        hasty.hear(message(1, ballot, entry))
    neighbor.hear(message(2, ballot, [2]))
    assert sorted(json.loads(vote)[0] for vote in room.votes(ballot).values()) == [[0], [2]]
    monkeypatch.setattr(phones, "monotonic", lambda: PER_SECONDS)
    hasty.hear(message(1, ballot, [1]))
    assert json.loads(room.vote_of(ballot, hasty.who))[0] == [1]


def test_a_redis_that_is_gone_or_misnamed_gives_a_plain_message():
    with redis_server() as gone:
        room, _ = opened(RedisStore(gone))
    with pytest.raises(StoreDown, match="does not answer"):
        room.screen()
    with pytest.raises(StoreDown, match="must start with redis://"):
        RedisStore("localhost:6379")
