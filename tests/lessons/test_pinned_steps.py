"""Each lesson step as it was released: its slug, its settings' defaults and its points.

A link to a step leaves the defaults out, and people keep such links for years. Steps and settings
may be added to pinned_steps.json, but never change or remove what is there: migrate instead.
"""

import hashlib
import json
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from tests.lessons.visits import by_slug, opened

PINNED = json.loads(Path(__file__).with_name("pinned_steps.json").read_text())


def defaults(page):
    """As a link would spell them; empty where there is none."""
    return {
        name: "" if setting.default is None else setting.write(setting.default)
        for name, setting in page.table.items()
    }


def digest(scene):
    """Rounded, since a sine's last digit differs between machines."""
    if scene is None:
        return None
    points = scene.points
    values = (points.X.round(8) + 0.0).tolist(), points.labels.tolist(), points.classes
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("route", "slug"), [(route, slug) for route, steps in PINNED.items() for slug in steps]
)
def test_a_link_to_a_step_opens_what_it_always_did(route, slug):
    step, pinned = (
        by_slug(import_module(f"knn_lab.lessons.{route}.steps").STEPS)[slug],
        PINNED[route][slug],
    )
    then, now = dict(parse_qsl(pinned["defaults"], keep_blank_values=True)), defaults(opened(step))
    assert {name: now.get(name) for name in then} == then
    assert digest(step.scene) == pinned["points"]
