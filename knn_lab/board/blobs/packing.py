"""Bytes for the browser. knn_lab/board/js/boot.js reads this format.

An envelope is a 4-byte length, that much JSON, then raw bytes. A blob is a 4-byte length, then an
envelope of named arrays that long, deflated. A reply is an envelope of the blobs that the browser
lacks.
"""

import json
import zlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np


def envelope(header: Mapping[str, Any], parts: Iterable[bytes]) -> bytes:
    text = json.dumps(header, separators=(",", ":"), allow_nan=False, default=_native).encode()
    return b"".join([len(text).to_bytes(4, "little"), text, *parts])


def _native(value: np.generic | np.ndarray[Any, Any]) -> Any:
    return value.tolist()


@cache
def _sent_as(kind: np.dtype[Any]) -> str:
    return {"int64": "int32", "bool": "uint8"}.get(kind.name, kind.name)


def pack(contents: Mapping[str, Any]) -> bytes:
    """Arrays arrive flat, as typed arrays; 64-bit integers as 32-bit."""
    values, arrays = {}, {}
    for name, value in contents.items():
        if not isinstance(value, np.ndarray):
            values[name] = value
        else:
            arrays[name] = value.astype(_sent_as(value.dtype), copy=False)
    shapes = [(name, _sent_as(array.dtype), array.nbytes) for name, array in arrays.items()]
    whole = envelope({"values": values, "arrays": shapes}, (a.tobytes() for a in arrays.values()))
    return len(whole).to_bytes(4, "little") + zlib.compress(whole, 3)
