"""The live class's components. Those that follow a room take their data as bytes."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from knn_lab.scenes.caching import shared_cache
from knn_lab.shell.address import visit
from knn_lab.shell.components import component
from knn_lab.shell.insides import Line

_SOURCES = Path(__file__).parent / "js"
_IMPORT = re.compile(r'^import \{(.+)\} from "(.+)";', re.MULTILINE)


def live_component(name: str) -> Any:
    """js/NAME.js, with the style sheet of that name if there is one."""
    return component(f"knn_{name}", *_sources(name), isolate_styles=False)


def draw_on_line(name: str, data: bytes, **callbacks: Callable[[], object]) -> Line:
    """Draw a component whose key is its name. The relay can then send it new data."""
    here, runs = visit(), visit().runs
    return Line(
        lambda: live_component(name)(key=name, data=data, **callbacks), lambda: here.runs != runs
    )


@shared_cache(16)
def _sources(name: str) -> tuple[str, str | None]:
    """A component is one file, so each file that it imports travels inside it."""

    def inlined(found: re.Match[str]) -> str:
        text = json.dumps((_SOURCES / found[2]).read_text("utf-8"))
        address = f'URL.createObjectURL(new Blob([{text}], {{ type: "text/javascript" }}))'
        return f"const {{{found[1].replace(' as ', ': ')}}} = await import({address});"

    script, style = _SOURCES / f"{name}.js", _SOURCES / f"{name}.css"
    return (
        _IMPORT.sub(inlined, script.read_text("utf-8")),
        style.read_text("utf-8") if style.exists() else None,
    )
