"""The board's modules as one, because a browser takes 3 ms to load each.

They keep to `import { name } from "./file.js"` and to exporting declarations, with no cycles.
"""

import json
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import Any

from ui.blobs.jobs import Job

SOURCES = Path(__file__).parent / "js"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=\w+ (\w+))", re.MULTILINE)
_LOADER = """const loaded = {};
export const load = (path) => (loaded[path] ??= modules[path]());
//# sourceURL=board.bundle.js"""


@cache
def code() -> Job:
    """The script and the style sheets travel as a blob: once per tab, and never stale."""
    modules = "".join(_wrapped(path, text) for path, text in _files("js"))
    script = f"const modules = {{{modules}}};\n{_LOADER}"
    return Job(_named, (("script", script), *_files("css")), heavy=False)


def _files(kind: str) -> list[tuple[str, str]]:
    files = sorted(file for file in SOURCES.rglob(f"*.{kind}") if file.name != "boot.js")
    return [(file.relative_to(SOURCES).as_posix(), file.read_text("utf-8")) for file in files]


def _wrapped(path: str, text: str) -> str:
    """A module as a function that returns its exports."""

    def loading(found: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(path), found[2]))
        return f"const {found[1]} = load({json.dumps(other)});"

    text = _IMPORT.sub(loading, text).replace("\nexport default ", "\nexports.default = ")
    names = ", ".join(_EXPORT.findall(text))
    body = f"const exports = {{}};\n{_EXPORT.sub('', text)};\nreturn {{ ...exports, {names} }};"
    return f"{json.dumps(path)}() {{\n{body}\n}},\n"


def _named(*texts: tuple[str, str]) -> dict[str, Any]:
    return dict(texts)
