"""The board's modules as one, because a browser takes 3 ms to load each.

They keep to `import { name } from "./file.js"` and to exporting one named declaration at a time
or a default, with no cycles. Any other way to import or export is refused.
"""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from knn_lab.board.blobs.jobs import Job
from knn_lab.scenes.caching import shared_cache

SOURCES = Path(__file__).parent / "js"

_IMPORT = re.compile(r'^import (\{(?:\s*\w+,)*\s*\w*\s*\}) from "(\..+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
# Comments with lines to themselves are a fifth of the bundle.
_COMMENT = re.compile(r"^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_INLINE_COMMENT = re.compile(r"/\*.*?\*/| // .*")
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|.*\bimport(?:\(|\.meta).*", re.MULTILINE)
_LOADER = """const loaded = {};
export const load = (path) => (loaded[path] ??= modules[path]());
//# sourceURL=board.bundle.js"""


@shared_cache(1)
def code() -> Job:
    """The script and the style sheets travel as a blob: once per tab, and never stale."""
    modules = "".join(map(_wrapped, _files("js")))
    script = f"const modules = {{{modules}}};\n{_LOADER}"
    sheets = [(_name(file), _source(file)) for file in _files("css")]
    return Job(_named, (("script", script), *sheets), "at once")


def _files(kind: str) -> list[Path]:
    """The board's own files, and those in every feature's addons/ folder."""
    found = [*SOURCES.glob(f"*.{kind}"), *SOURCES.parents[1].rglob(f"addons/*.{kind}")]
    files = sorted(file for file in found if file.name != "boot.js")
    for name, count in Counter(map(_name, files)).items():
        if count > 1:
            raise ValueError(f"Two features have a file {name}. Rename one of them.")
    return files


def _name(file: Path) -> str:
    return f"addons/{file.name}" if file.parent.name == "addons" else file.name


def _source(file: Path) -> str:
    return _COMMENT.sub("", file.read_text("utf-8"))


def _wrapped(file: Path) -> str:
    """A module as a function that returns its exports."""

    def loading(found: re.Match[str]) -> str:
        other = _name((file.parent / found[2]).resolve(strict=True))
        return f"const {found[1]} = load({json.dumps(other)});"

    text = _IMPORT.sub(loading, _source(file))
    text = text.replace("export default ", "exports.default = ", 1)
    names = ", ".join(_EXPORT.findall(text))
    body = f"const exports = {{}};\n{_EXPORT.sub('', text)};\nreturn {{ ...exports, {names} }};"
    if left := _UNSUPPORTED.search(_INLINE_COMMENT.sub("", body)):
        raise ValueError(f"{file.name} has a line that the bundler cannot handle: {left[0]}")
    return f"{json.dumps(_name(file))}() {{\n{body}\n}},\n"


def _named(*texts: tuple[str, str]) -> dict[str, Any]:
    return dict(texts)
