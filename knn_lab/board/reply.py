"""One reply to the browser: what to show, and the blobs that hold the answers."""

from collections.abc import Container
from typing import Any

import numpy as np

from knn_lab.board.blobs import answers, worker
from knn_lab.board.blobs.jobs import Job, is_ready, shared
from knn_lab.board.blobs.packing import envelope
from knn_lab.board.bundle import code
from knn_lab.board.request import Exchange
from knn_lab.board.spec import METRIC, WEIGHTING, Board, Mark, Panel, Slider, k_slider
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model
from knn_lab.shell.palette import styles
from knn_lab.shell.state import PageState

HIDEABLE = {"answer": "The answer, until Reveal", "table": "Neighbor table", "edit": "Editing"}

# Lattices coarsen as points are added, so that no answer takes long.
FINE_SWEEP_POINTS = 100
FINE_FIELD_POINTS, FINE_FIELD_K = 350, 50


def reply(spec: Board, page: PageState, exchange: Exchange, have: Container[str]) -> bytes:
    jobs: dict[str, Job] = {}
    deferred: list[Job] = []

    def blob(job: Job) -> str:
        jobs[job.key] = job
        return job.key

    panels = spec.panels or (Panel(page.scene.model),)
    first = panels[0].model
    fine = lattice_over(first.points.window)
    costly = len(first.points) > FINE_FIELD_POINTS and first.rules.k > FINE_FIELD_K
    regions = fine.coarser(2) if costly else fine
    grid = lattice_over(first.points.window, spec.snap) if spec.snap else regions
    offers = {
        "answer": spec.answers and not page.asks,
        "table": spec.table != "none",
        "edit": spec.tools,
    }
    page.hideable.update({name: label for name, label in HIDEABLE.items() if offers[name]})
    sliders = _sliders(spec, page, first)
    ks = next((tuple(map(int, s["stops"])) for s in sliders if s["setting"] == "k"), None)

    def answers_for(model: Model) -> dict[str, str]:
        if not (spec.answers and page.revealed and len(model.points)):
            return {}
        found = {"rules": Job(answers.rules_blob, (model.rules, model.stretch), "at once")}
        if spec.handle != "none":
            asked = model, page.scene.query, ks or (model.rules.k,)
            found["spot"] = Job(answers.spot, asked, "at once")
        if spec.handle in ("free", "x") and not exchange.held:
            found["field"] = Job(answers.field, (model, grid, True), "in the worker")
        if "field" in found and grid == regions:
            found["regions"] = found["field"]
        else:
            lattice = fine.coarser(2) if exchange.held else regions
            found["regions"] = Job(answers.field, (model, lattice, False), "in the worker")
        if ks and not exchange.draft:
            small = len(model.points) * len(panels) <= FINE_SWEEP_POINTS
            sweeps = [
                Job(answers.sweep, (model.with_rules(k=1), lattice, ks), "in the worker")
                for lattice in (fine, fine.coarser(2))[not small :]
            ]
            # A sweep shows only while k is held, so with others waiting the coarse one will do.
            ready = [job for job in sweeps if job.key in have or is_ready(job)]
            sweep = ready[0] if ready else sweeps[-1] if worker.is_busy() else sweeps[0]
            if exchange.defer_sweep and not ready:
                deferred.append(sweep)
            else:
                found["sweep"] = sweep
        return {name: blob(job) for name, job in found.items()}

    header = {
        "code": blob(code()),
        "ack": exchange.ack,
        "draft": exchange.draft,
        "held": exchange.held,
        "notice": exchange.notice,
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
        "legend": spec.legend,
        "signpost": spec.signpost,
        "maxHeight": spec.max_height,
        "answers": spec.answers and spec.handle != "none",
        "withheld": not page.revealed,
        "canReveal": not page.revealed and not page.asks,
        "canUndo": bool(page.history),
        "canReset": page.linked or bool(spec.tools),
        "present": page["present"],
        "panels": [
            _panel(panel)
            | {"points": blob(Job(answers.points_blob, (panel.model.points,), "at once"))}
            | answers_for(panel.model)
            for panel in panels
        ],
        "addons": [
            {
                "module": addon.module,
                "data": addon.data,
                "lookup": addon.lookup and blob(Job(addon.lookup, (grid, *addon.args), addon.runs)),
            }
            for addon in spec.addons
            if page.revealed or not addon.spoils
        ],
    }

    missing = {key: job for key, job in jobs.items() if key not in have}
    if spec.private:
        kept = exchange.private
        sent = exchange.private = {key: kept.get(key) or job.run() for key, job in missing.items()}
    else:
        sent = {key: shared(job) for key, job in missing.items()}
    sizes = [(key, len(packed)) for key, packed in sent.items()]
    more = bool(deferred)
    return envelope(header | {"needs": list(jobs), "blobs": sizes, "more": more}, sent.values())


def _sliders(spec: Board, page: PageState, model: Model) -> list[dict[str, Any]]:
    known = {"k": k_slider(len(model.points)), "w": WEIGHTING, "p": METRIC}
    shown = []
    for each in spec.sliders:
        slider = each if isinstance(each, Slider) else known[each]
        page.hideable[slider.setting] = slider.label
        if not page.hides(slider.setting):
            now = model.rules.k if slider.setting == "k" else page[slider.setting]
            stops = sorted({*slider.stops, now})  # a link may ask for a value between stops
            shown.append(
                {
                    "setting": slider.setting,
                    "label": slider.label,
                    "stops": [page.table[slider.setting].write(stop) for stop in stops],
                    "texts": [slider.text(stop) for stop in stops],
                }
            )
    return shown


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
