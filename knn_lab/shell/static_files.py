"""Serve Streamlit's scripts and fonts from memory.

Its web server reads each from disk on other threads, 64 KB at a time. That costs 30 ms for every
new visitor, which is most of what a class arriving at once waits for.
"""

from pathlib import Path

from cachetools import LRUCache
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

KEPT_BYTES = 16 * 2**20

_CONDITIONS = {b"range", b"if-none-match", b"if-modified-since"}
# Only the server's event loop touches it.
_kept = LRUCache[tuple[str, str], tuple[bytes, dict[str, str]]](KEPT_BYTES, lambda f: len(f[0]))
_from_disk = StaticFiles.get_response


def keep_in_memory() -> None:
    StaticFiles.get_response = _from_memory  # type: ignore[method-assign]


async def _from_memory(self: StaticFiles, path: str, scope: Scope) -> Response:
    """Files under static/ have a hash in their names, so they never change."""
    plain = scope["method"] == "GET" and _CONDITIONS.isdisjoint(dict(scope["headers"]))
    if not (plain and path.startswith("static")):
        return await _from_disk(self, path, scope)
    key = str(self.directory), path
    if key not in _kept:
        found = await _from_disk(self, path, scope)
        if not (isinstance(found, FileResponse) and found.status_code == 200):
            return found
        if int(found.headers["content-length"]) > KEPT_BYTES:
            return found
        if key not in _kept:
            _kept[key] = Path(found.path).read_bytes(), dict(found.headers)
    body, headers = _kept[key]
    return Response(body, headers=headers)
