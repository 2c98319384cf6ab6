"""What a visitor has set on a page. The address shows it, and the record keeps it."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from knn_lab.scenes.edits import NO_EDITS
from knn_lab.scenes.scene import DATA_SETTINGS, Scene
from knn_lab.scenes.settings import Setting, Values, flag, read_link, words, write_link
from knn_lab.shell import address, record

VIEW_SETTINGS = (words("hide"), flag("reveal"), flag("present"))
_DATA = {setting.name for setting in DATA_SETTINGS}


class PageState:
    """The values of one page's settings (or of one lesson step's), with undo."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.values: Values = {}
        self.history: deque[Values] = deque(maxlen=50)
        self.table: dict[str, Setting] = {}
        self.start: Scene | None = None
        self.fixed: address.Params = {}  # always in the link, such as the lesson step
        self.personal: Collection[str] = set()  # settings that a shared link leaves out
        self.hideable: dict[str, str] = {}  # what `hide` can name here, with its label
        self.linked = False  # whether it is kept in the address
        self.asks = False  # whether it holds its answer back until `reveal` is set
        self.origin: address.Params = {}  # the link that it was opened from, which Reset restores
        self.touched = False  # whether the visitor has changed it since then
        # What the page says outside its board. When that changes, the board reruns the page.
        self.watched: Callable[[], object] = lambda: None
        self.before_proof: Values = {}  # what the reveal of a guess changed, as it was before
        self._address: address.Params | None = None  # the visitor's spelling of these values
        self._scene: Scene | None = None

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = self._scene_of(self.values)
        return self._scene

    @property
    def revealed(self) -> bool:
        return bool(self["reveal"]) or not (self.asks or self.hides("answer"))

    def hides(self, control: str) -> bool:
        return control in self["hide"]

    def set(self, **changes: Any) -> None:
        """Change settings, all or none: a ValueError says why not. New data can be undone."""
        changes = {name: value for name, value in changes.items() if value != self[name]}
        if self.start and self.start.given is None and changes.keys() & _DATA:
            fresh: Values = {"edits": NO_EDITS}
            if changes.keys() & {"data", "fx", "fy"}:
                fresh |= {"x": None, "y": None}
            if "data" in changes:
                fresh |= {"fx": None, "fy": None}
            changes = fresh | changes
        for name, value in changes.items():
            setting = self.table[name]
            if value != setting.default:
                setting.read(setting.write(value))  # only what a link can hold
        self._take(changes, undoable="edits" in changes)

    def previewing(self, **changes: Any) -> PageState:
        """A throwaway copy with these changes."""
        twin = copy(self)
        twin._take(changes, undoable=False)
        return twin

    def undo(self) -> None:
        if self.history:
            before = self.history.pop()
            self._take(before, undoable=False)

    def reset(self) -> None:
        """Back to the scene as it was shared, or the defaults on other data. It can be undone."""
        kept = {setting.name for setting in VIEW_SETTINGS}
        values, _ = read_link(self.origin, self.table.values())
        if self.start and self.start.given is None and any(values[n] != self[n] for n in _DATA):
            values, _ = read_link({}, self.table.values())
            kept |= _DATA
        self._take({name: value for name, value in values.items() if name not in kept}, True)

    def bind(self, name: str, shown: Any = None, place: str = "") -> dict[str, Any]:
        """Keyword arguments that tie a widget to a setting. `place` tells two of them apart."""
        key = f"{self.key}:{name}:{place}"
        st.session_state[key] = self[name] if shown is None else shown
        return {"key": key, "on_change": lambda: self.set(**{name: st.session_state[key]})}

    def setter(self, **changes: Any) -> Callable[[], None]:
        """For a button's `on_click`."""
        return lambda: self.set(**changes)

    def link(self, **changes: Any) -> address.Params:
        return self.fixed | write_link(self.values | changes, self.table.values())

    def save(self) -> None:
        self.write_address()
        self.store()

    def write_address(self) -> None:
        if self.linked:
            address.write(self.link() if self._address is None else self._address)

    def store(self) -> None:
        """Put it in the record, once the visitor has changed something."""
        if self.linked and self.touched:
            _store(self)

    def declare(self, scene: Scene | None, settings: Iterable[Setting]) -> None:
        table = {
            s.name: s for s in (*(scene.settings() if scene else ()), *settings, *VIEW_SETTINGS)
        }
        if scene != self.start or table.keys() != self.table.keys():
            self.values = {name: setting.default for name, setting in table.items()}
            self.history.clear()
            self._scene = None
        self.start, self.table = scene, table

    def adopt(self, params: address.Params) -> list[str]:
        """Take on a link's values; return a notice for each that could not be used."""
        values, notices = read_link(params, self.table.values())
        if self.start:
            try:
                count = len(self._scene_of(values).points)
            except ValueError:
                values["edits"] = self.table["edits"].default
                count = len(self._scene_of(values).points)
                notices.append("The link's edits do not fit its data, so they are left out.")
            if "k" in params and values["k"] > count > 0:
                notices.append(f"There are only {count} points, so k is {count}.")
        made, self.before_proof = self.values.get("edits", NO_EDITS), {}
        self._take(values, undoable=made not in (NO_EDITS, values.get("edits")))
        self.touched = False
        self._address = None if notices or not self.fixed.items() <= params.items() else params
        return notices

    def _take(self, changes: Mapping[str, Any], undoable: bool) -> None:
        values = self.values | dict(changes)
        if values == self.values:
            return
        scene = self._scene_of(values) if self.start else None
        if scene:
            scene.points  # noqa: B018 (raises, before anything has changed, if the edits do not fit)
        if undoable:
            self.history.append({name: self.values[name] for name in changes})
        self.values, self._scene, self._address = values, scene, None
        self.touched = True

    def _scene_of(self, values: Values) -> Scene:
        if self.start is None:
            raise LookupError(f"The page {self.key} was opened without a scene.")
        return replace(self.start, **{s.name: values[s.name] for s in self.start.settings()})


def open_page(
    key: str,
    scene: Scene | None = None,
    settings: Iterable[Setting] = (),
    *,
    fixed: address.Params | None = None,
) -> PageState:
    """The page's state, in step with the address. `scene` and `settings` give the defaults.

    A bare address, as from the menu, brings back what the visitor left. So does Back, which never
    undoes a setting.
    """
    pages: dict[str, PageState] = address.kept("pages", {})
    known = key in pages
    page, here = pages.setdefault(key, PageState(key)), address.visit()
    page.declare(scene, settings)
    page.linked, page.fixed = True, fixed or {}
    params, here.incoming = here.incoming or {}, None
    notices = []
    if params.keys() - page.fixed.keys() - {"present"} and not (known and here.returning):
        notices = page.adopt(params)
        same = (entry for entry in _stored(key) if entry["link"] == _own_part(page))
        page.origin = next((entry["origin"] for entry in same), _own_part(page))
    elif not known and (entries := _stored(key)):
        page.adopt(entries[0]["link"])
        page.origin = entries[0]["origin"]
    page.set(present=address.presenting())
    page.save()
    with st.container():  # always there, so that a notice does not remount what follows it
        if notices:
            st.warning(" ".join(notices), icon=":material/link_off:")
    return page


def scratch_page(key: str, scene: Scene, settings: Iterable[Setting] = ()) -> PageState:
    """State for a board that stays out of the address. A different `scene` starts it afresh."""
    page: PageState = address.kept("pages", dict[str, PageState]()).setdefault(key, PageState(key))
    page.declare(scene, settings)
    return page


def _own_part(page: PageState) -> address.Params:
    """The page's link, without what only says how to show it this time."""
    return write_link(page.values | {"hide": (), "present": False}, page.table.values())


def _stored(key: str) -> list[dict[str, address.Params]]:
    """The record's `link` and `origin` for a page: the visitor's own first, then a shared one's."""
    entries = (record.get(f"{kind}:{key}", {}) for kind in ("page", "shared"))
    return [
        {part: dict(parse_qsl(str(entry.get(part, "")))) for part in ("link", "origin")}
        for entry in entries
        if entry
    ]


def _store(page: PageState) -> None:
    """Playing with a shared scene never replaces points that the visitor placed elsewhere."""
    own = next(iter(_stored(page.key)), None)
    displaces = own and own["origin"] != page.origin and "edits" in own["link"]
    entry = {"link": urlencode(_own_part(page)), "origin": urlencode(page.origin)}
    record.put(f"{'shared' if displaces and page.origin else 'page'}:{page.key}", entry)
