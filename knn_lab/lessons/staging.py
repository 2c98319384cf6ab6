"""A worked case as the scene of a lesson step."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from datasets.worked import Case
from knn_lab.scenes.scene import Scene
from knn_lab.scenes.settings import Setting


def scene_of(case: Case, p: float = 2.0, w: float = 0.0) -> Scene:
    x, y = case.query
    return Scene(given=case.points, k=case.k, x=x, y=y, p=p, w=w)


def staged(
    case: Case, free: Collection[str] = (), *own: Setting, regions: str = "on", movable: bool = True
) -> dict[str, Any]:
    """A step's scene and settings. A link may change a `movable` test point and what is `free`.

    The working is written for this case, and would be wrong under another metric or other points.
    """
    scene = replace(scene_of(case), regions=regions)
    pinned = (
        replace(setting, wanted="left as it is in this step", read=_only_default(setting))
        for setting in scene.settings()
        if setting.name not in ("regions", *(("x", "y") if movable else ()), *free)
    )
    return {"scene": scene, "settings": (*pinned, *own)}


def _only_default(setting: Setting) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        if setting.read(text) != setting.default:
            raise ValueError(text)
        return setting.default

    return read
