"""Where rooms live: tables of text that expire, in this server's memory or in Redis."""

import os
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import Any, Protocol

from cachetools import TTLCache
lazy import redis

from knn_lab.scenes.caching import shared_cache

URL_SETTING = "KNN_LAB_REDIS_URL"
IDLE_SECONDS = 2 * 3600  # after its last write, a table is gone
SEAL = "!sealed"  # a table with this field takes nothing more by `add`


class StoreDown(ConnectionError):
    """Redis does not answer."""


class Store(Protocol):
    def read(self, table: str) -> dict[str, str]: ...

    def get(self, table: str, field: str) -> str | None: ...

    def put(self, table: str, fields: Mapping[str, str]) -> None: ...

    def add(self, table: str, field: str, value: str, most: int) -> bool:
        """Set a field, unless the table is sealed or would grow past `most`. It is atomic."""

    def remove(self, table: str, fields: Collection[str]) -> None: ...


class MemoryStore:
    def __init__(self, seconds: float = IDLE_SECONDS) -> None:
        self._tables = TTLCache[str, dict[str, str]](20_000, seconds, monotonic)
        self._lock = threading.RLock()

    def read(self, table: str) -> dict[str, str]:
        with self._lock:
            return dict(self._tables.get(table, {}))

    def get(self, table: str, field: str) -> str | None:
        with self._lock:
            return self._tables.get(table, {}).get(field)

    def put(self, table: str, fields: Mapping[str, str]) -> None:
        with self._lock:
            self._tables[table] = self._tables.get(table, {}) | dict(fields)

    def add(self, table: str, field: str, value: str, most: int) -> bool:
        with self._lock:
            held = self._tables.get(table, {})
            fits = SEAL not in held and (field in held or len(held) < most)
            if fits:
                self.put(table, {field: value})
            return fits

    def remove(self, table: str, fields: Collection[str]) -> None:
        with self._lock:
            for field in fields:
                self._tables.get(table, {}).pop(field, None)


_ADD = """
local table, field, value, most, seal, milliseconds = KEYS[1], unpack(ARGV)
local has = function(name) return redis.call("HEXISTS", table, name) == 1 end
if has(seal) or not (has(field) or redis.call("HLEN", table) < tonumber(most)) then return 0 end
redis.call("HSET", table, field, value)
redis.call("PEXPIRE", table, milliseconds)
return 1
"""


class RedisStore:
    """Works with Valkey too. Every method may raise `StoreDown`."""

    def __init__(self, url: str, seconds: float = IDLE_SECONDS) -> None:
        try:
            pool = redis.BlockingConnectionPool.from_url(
                url,
                max_connections=16,
                timeout=5,
                socket_timeout=2,
                socket_connect_timeout=2,
                decode_responses=True,
            )
        except ValueError:
            raise StoreDown(f"{URL_SETTING} must start with redis:// or rediss://.") from None
        self._redis = redis.Redis(connection_pool=pool)
        self._milliseconds = int(seconds * 1000)

    @contextmanager
    def _client(self) -> Iterator[Any]:
        try:
            yield self._redis
        except redis.RedisError as error:
            raise StoreDown("The Redis server that holds the rooms does not answer.") from error

    def read(self, table: str) -> dict[str, str]:
        with self._client() as client:
            return dict(client.hgetall(table))

    def get(self, table: str, field: str) -> str | None:
        with self._client() as client:
            found: str | None = client.hget(table, field)
            return found

    def put(self, table: str, fields: Mapping[str, str]) -> None:
        with self._client() as client:
            both = client.pipeline().hset(table, mapping=fields).pexpire(table, self._milliseconds)
            both.execute()

    def add(self, table: str, field: str, value: str, most: int) -> bool:
        with self._client() as client:
            return bool(client.eval(_ADD, 1, table, field, value, most, SEAL, self._milliseconds))

    def remove(self, table: str, fields: Collection[str]) -> None:
        with self._client() as client:
            if fields:
                client.hdel(table, *fields)


@shared_cache(1)
def the_store() -> Store:
    """Streamlit puts a secret of that name into the environment too."""
    url = os.environ.get(URL_SETTING)
    return RedisStore(url) if url else MemoryStore()
