"""One reply to the browser: what to show, and the blobs that hold the answers."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from knn_lab.board.blobs import answers, prefetch
from knn_lab.board.blobs.jobs import SHARED, Job
from knn_lab.board.blobs.packing import envelope
from knn_lab.board.bundle import code
from knn_lab.board.lookups import RULE_OF, Lookups
from knn_lab.board.request import Exchange
from knn_lab.board.spec import METRIC, WEIGHTING, Board, Mark, Panel, Slider, k_slider
from knn_lab.board.statement import statement
from knn_lab.scenes.model import Model
from knn_lab.scenes.turns import lag
from knn_lab.shell.palette import styles
from knn_lab.shell.state import PageState

HIDEABLE = {"answer": "The answer, until Reveal", "table": "Neighbor table", "edit": "Editing"}

POLL_MS = 250  # how soon the browser asks for what was not ready, for each visitor in line
# While the server is behind, a moving hand pauses before each request, the longer the worse it is.
PAUSE_PER_LAG, LONGEST_PAUSE = 3, 0.3


def reply(
    spec: Board | Callable[[PageState], Board],
    page: PageState,
    exchange: Exchange,
    have: Container[str],
    record: Sequence[object] = (),
) -> bytes:
    """have: the blobs that the browser holds. record: changes for it to store."""
    build, spec = (spec, spec(page)) if callable(spec) else (None, spec)
    panels = spec.panels or (Panel(page.scene.model),)
    first = panels[0].model
    offers = {
        "answer": spec.answers and not page.asks,
        "table": spec.table != "none",
        "edit": spec.tools,
    }
    page.hideable.update({name: label for name, label in HIDEABLE.items() if offers[name]})
    in_view = _sliders(spec, page, first)
    sliders = [_slider(each, page) for each in in_view]
    stops = {each.setting: tuple(each.stops) for each in in_view}
    blobs = exchange.private if spec.private else SHARED
    lookups = Lookups(spec, page, exchange, first, stops, blobs, have)
    blob, grid = lookups.need, lookups.grid
    ahead = [name for name in RULE_OF if name in stops]
    following = {name: _following(name, stops[name], spec, build, page) for name in ahead}

    header = {
        "code": blob(code()),
        "ack": exchange.ack,
        "draft": exchange.draft,
        "held": exchange.held,
        "notice": exchange.notice,
        "record": record,
        "pause": 1000 * min(PAUSE_PER_LAG * lag(), LONGEST_PAUSE) if lookups.behind else 0,
        "values": _values(spec, page, first, sliders),
        "window": first.points.window,
        "grid": blob(Job(answers.axes, (grid,), "at once")),
        "sliders": sliders,
        "handle": spec.handle,
        "showGrid": spec.snap is not None,
        "table": "none" if page.hides("table") else spec.table,
        "tools": () if page.hides("edit") else spec.tools,
        "pick": spec.pick,
        "coordinates": spec.coordinates,
        "typing": spec.typing and not page.hides("edit"),
        "legend": spec.legend,
        "signpost": spec.signpost,
        "maxHeight": spec.max_height,
        "answers": spec.answers and spec.handle != "none",
        "withheld": not page.revealed,
        "canReveal": not page.revealed and not page.asks,
        "canUndo": bool(page.history),
        "canReset": page.linked or bool(spec.tools),
        "canSave": spec.savable or page["present"],
        "roomy": bool(spec.addons or spec.tools) or spec.table == "open",
        **statement(spec, page, [panel.model for panel in panels]),
        "present": page["present"],
        "panels": [
            _panel(panel)
            | {"points": blob(Job(answers.points_blob, (panel.model.points,), "at once"))}
            | lookups.answers(panel.model, {name: f[i] for name, f in following.items() if f})
            for i, panel in enumerate(panels)
        ],
        "addons": [
            {
                "module": addon.module,
                "data": addon.data,
                "followsRules": addon.follows_rules,
                "lookup": lookups.of_addon(addon),
            }
            for addon in spec.addons
            if page.revealed or not addon.spoils
        ],
    }

    sent = {key: blobs.get(job) for key, job in lookups.needed.items() if key not in have}
    sizes = [(key, len(packed)) for key, packed in sent.items()]
    later = [] if exchange.draft else lookups.later
    prefetch.want(exchange.name, blobs, later)
    more = POLL_MS * (1 + prefetch.others_waiting(exchange.name)) if later else 0
    header |= {"needs": list(lookups.needed), "blobs": sizes, "more": more}
    return envelope(header, sent.values())


def rehearse(spec: Board | Callable[[PageState], Board], page: PageState) -> None:
    """Compute what this board would send, also at each stop of the page's own sliders."""
    exchange = Exchange()
    for slider in (spec(page) if callable(spec) else spec).sliders:
        if isinstance(slider, Slider) and slider.setting not in RULE_OF:
            for stop in slider.stops:
                reply(spec, page.previewing(**{slider.setting: stop}), exchange, ())
    reply(spec, page, exchange, ())  # last, so that its other stops are what is computed ahead


def _following(
    setting: str,
    stops: Sequence[float],
    spec: Board,
    build: Callable[[PageState], Board] | None,
    page: PageState,
) -> list[bool]:
    """Whether each panel's model takes its rule from this slider.

    It is empty if the slider may change more than that, such as a title, so Python must be asked.
    """
    if setting == "k" or not spec.panels:
        return [True] * max(len(spec.panels), 1)
    other = next((stop for stop in stops if stop != page[setting]), None)
    if build is None or other is None or not (spec.answers and page.revealed):
        return []
    moved = build(page.previewing(**{setting: other})).panels
    if list(map(_panel, moved)) != list(map(_panel, spec.panels)):
        return []
    pairs = [(old.model, new.model) for old, new in zip(spec.panels, moved, strict=True)]
    if any(new not in (old, old.with_rules(**{RULE_OF[setting]: other})) for old, new in pairs):
        return []
    return [new != old for old, new in pairs]


def _sliders(spec: Board, page: PageState, model: Model) -> list[Slider]:
    known = {"k": k_slider(len(model.points)), "w": WEIGHTING, "p": METRIC}
    shown = []
    for each in spec.sliders:
        slider = each if isinstance(each, Slider) else known[each]
        page.hideable[slider.setting] = slider.label
        if not page.hides(slider.setting):
            now = model.rules.k if slider.setting == "k" else page[slider.setting]
            # A link may ask for a value between stops.
            shown.append(replace(slider, stops=sorted({*slider.stops, now})))
    return shown


def _slider(slider: Slider, page: PageState) -> dict[str, Any]:
    return {
        "setting": slider.setting,
        "label": slider.label,
        "stops": [page.table[slider.setting].write(stop) for stop in slider.stops],
        "texts": [slider.text(stop) for stop in slider.stops],
    }


def _values(
    spec: Board, page: PageState, model: Model, sliders: list[dict[str, Any]]
) -> dict[str, str]:
    """Settings travel as they are written in links."""
    names = [slider["setting"] for slider in sliders] + ["regions", *filter(None, [spec.pick])]
    x, y = page.scene.query
    now = {name: page[name] for name in names} | {"k": model.rules.k, "x": x, "y": y}
    return {name: page.table[name].write(value) for name, value in now.items()}


def _panel(panel: Panel) -> dict[str, Any]:
    points = panel.model.points
    return {
        "title": panel.title,
        "axes": points.axes,
        "units": panel.units,
        "k": panel.model.rules.k,
        "classes": [
            {"name": name, **style._asdict()}
            for name, style in zip(points.classes, styles(points.classes), strict=True)
        ],
        "marks": [_mark(mark) for mark in panel.marks],
    }


def _mark(mark: Mark) -> dict[str, Any]:
    path = np.asarray(mark.path, dtype=float).reshape(-1, 2)
    return vars(mark) | {"path": [None if x != x else (x, y) for x, y in path.round(6).tolist()]}
