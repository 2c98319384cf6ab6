"""The text of hand-ins as they come: plain files, web pages, Word files and zips of those."""

import html
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from bs4 import UnicodeDammit

MAX_FILES, MAX_MEGABYTES = 3000, 50  # in all, once unpacked

_ZIP = b"PK\x03\x04"
_TAG = re.compile(r"<[A-Za-z/!?][^<>]*>")


def texts(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, str | None]]:
    """Each file's name and text, or None if it does not open. Raises ValueError past a limit."""
    room, count = MAX_MEGABYTES * 2**20, 0

    def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes | None:
        nonlocal room
        if (room := room - member.file_size) < 0:
            raise ValueError(
                f"The hand-ins unpack to over {MAX_MEGABYTES} MB. Grade them in parts."
            )
        try:
            with archive.open(member) as opened:
                return opened.read(member.file_size)
        except Exception:  # zipfile lets each decompressor's own error through
            return None

    def opened(name: str, data: bytes | None, depth: int) -> Iterator[tuple[str, str | None]]:
        nonlocal count
        if (count := count + 1) > MAX_FILES:
            raise ValueError(f"There are over {MAX_FILES:,} files. Grade them in parts.")
        if data is None or not data.startswith(_ZIP):
            yield name, data if data is None else _text(data)
        elif depth > 2 or not (archive := _archive(data)):
            yield name, None
        elif "word/document.xml" in archive.namelist():
            yield from opened(name, unpacked(archive, archive.getinfo("word/document.xml")), 3)
        else:
            members = [member for member in archive.infolist() if _is_a_hand_in(member)]
            if not members:
                yield name, ""
            for member in members:
                inner = f"{name}/{member.filename}" if depth else member.filename
                yield from opened(inner, unpacked(archive, member), depth + 1)

    for name, data in files:
        yield from opened(name, data, 0)


def _archive(data: bytes) -> zipfile.ZipFile | None:
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        return None


def _is_a_hand_in(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return not (member.is_dir() or "__MACOSX" in path.parts or path.name == ".DS_Store")


def _text(data: bytes) -> str:
    text = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"]).unicode_markup or ""
    return html.unescape(_TAG.sub("", text))
