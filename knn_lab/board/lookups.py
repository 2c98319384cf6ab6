"""Which answers a panel gets: those for now, and those sent ahead of the hand."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from knn_lab.board.blobs import answers
from knn_lab.board.blobs.jobs import Blobs, Job, LatticeJob
from knn_lab.board.request import Exchange
from knn_lab.board.spec import Addon, Board
from knn_lab.scenes.lattice import Lattice, lattice_over
from knn_lab.scenes.model import Model
from knn_lab.scenes.turns import is_behind, is_crowded
from knn_lab.shell.state import PageState

# The sliders whose other stops are sent ahead, the most used first, and the rule that each sets.
RULE_OF = {"k": "k", "w": "weight_power", "p": "p"}

# Lattices coarsen as points are added, so that no answer takes long.
FINE_SWEEP_POINTS = 100
FINE_FIELD_POINTS, FINE_FIELD_K = 350, 50
AHEAD_POINTS = 350  # above this, a ranking for each Metric and Weighting is too much to send


def _is_costly(model: Model) -> bool:
    """Points that share a spot tie for k-th place, so a ranking has to keep them all."""
    if len(model.points) <= FINE_FIELD_POINTS:
        return False
    _, sharing = np.unique(model.X @ (1, 1j), return_counts=True)
    return bool(model.rules.k + sharing.max() - 1 > FINE_FIELD_K)


@dataclass
class Lookups:
    """Collects the jobs of one reply."""

    spec: Board
    page: PageState
    exchange: Exchange
    first: Model  # the first panel's
    stops: Mapping[str, tuple[float, ...]]  # of the sliders in view
    blobs: Blobs
    have: Container[str]
    needed: dict[str, Job] = field(default_factory=dict)
    later: list[Job] = field(default_factory=list)

    def need(self, job: Job) -> str:
        self.needed[job.key] = job
        return job.key

    @cached_property
    def crowded(self) -> bool:
        """A hall sees the presenter's board, so nothing is spared on that one."""
        return is_crowded() and not self.page["present"]

    @cached_property
    def behind(self) -> bool:
        return self.crowded and is_behind()

    @cached_property
    def fine(self) -> Lattice:
        return lattice_over(self.first.points.window)

    @cached_property
    def regions(self) -> Lattice:
        return self.fine.coarser(2) if _is_costly(self.first) or self._can_spare else self.fine

    @cached_property
    def grid(self) -> Lattice:
        """Where the test point snaps to."""
        snap = self.spec.snap
        return lattice_over(self.first.points.window, snap) if snap else self.regions

    def answers(self, model: Model, follows: Mapping[str, bool]) -> dict[str, Any]:
        """follows: for each slider that is safe to look up, whether it changes this model."""
        if not (self.spec.answers and self.page.revealed and len(model.points)):
            return {}
        found = {"rules": Job(answers.rules_blob, (model.rules, model.stretch), "at once")}
        if self.spec.handle != "none":
            ks = self.stops.get("k", (model.rules.k,))
            found["spot"] = Job(answers.spot, (model, self.page.scene.query, ks), "at once")
        # A hand that is on a slider or a training point is not dragging the test point.
        if self.spec.handle in ("free", "x") and not self.exchange.draft:
            found["field"] = LatticeJob(answers.field, (model, self.grid, True))
        if "field" in found and self.grid == self.regions:
            found["regions"] = found["field"]
        else:
            found["regions"] = LatticeJob(
                answers.field, (model, self._drawn(model), False, self._shaded)
            )
        ahead = {
            setting: self._ahead(model, setting) if changes else {}
            for setting, changes in follows.items()
            if not self.exchange.draft or setting in self.exchange.changed
        }
        ready = {setting: keys for setting, keys in ahead.items() if keys is not None}
        return {name: self.need(job) for name, job in found.items()} | {"ahead": ready}

    def of_addon(self, addon: Addon) -> str | None:
        if not addon.lookup:
            return None
        args = self.grid, *addon.args
        if addon.runs != "afterwards":
            return self.need(Job(addon.lookup, args, addon.runs))
        if self._is_ready(job := LatticeJob(addon.lookup, args)):
            return self.need(job)
        self.later.insert(0, job)
        return None

    def _drawn(self, model: Model) -> Lattice:
        """For regions alone, which under a moving hand are on the screen only for a moment."""
        if self.exchange.draft and self.crowded:
            return self.fine.coarser(3)
        slow = self.exchange.draft and len(model.points) > FINE_FIELD_POINTS
        return self.fine.coarser(2) if slow or self.exchange.held else self.regions

    @property
    def _can_spare(self) -> bool:
        """In a crowd, a picture that is yet to be computed is coarse."""
        # An addon's lookup follows the grid, so a second grid would double that work.
        fixed = self.spec.snap or any(a.lookup for a in self.spec.addons)
        return (
            self.crowded
            and not fixed
            and not self._is_ready(LatticeJob(answers.field, (self.first, self.fine, True)))
        )

    def _is_ready(self, job: Job) -> bool:
        return job.key in self.have or job.key in self.blobs

    @property
    def _shaded(self) -> bool:
        return bool(self.page["regions"] == "share")

    def _ahead(self, model: Model, setting: str) -> dict[str, str] | None:
        """What it takes to show every stop of a slider, or None if that is not ready yet."""
        count, rule, stops = len(model.points), RULE_OF[setting], self.stops[setting]
        if setting != "k" and count > AHEAD_POINTS:
            return None
        if setting != "k" and self.behind and not self.exchange.draft:  # until a hand is on it
            return None
        model = model.with_rules(**{rule: stops[0]})  # the same blobs serve at every stop
        small = count * max(len(self.spec.panels), 1) <= FINE_SWEEP_POINTS
        shaded = self._shaded and setting != "k"  # for every k, the shares would be too large
        coarse = shaded or not small or setting == "p"  # each metric takes a search of its own
        sweeps = [
            LatticeJob(answers.sweep, (model, lattice, stops, rule, shaded))
            for lattice in (self.fine, self.fine.coarser(2))[coarse:]
        ]
        ready = list(filter(self._is_ready, sweeps))
        if not ready:
            if not self.crowded:
                self.later.append(sweeps[0])
            elif setting != "p":  # all its searches cost more than the few stops that a hand tries
                self.later.append(sweeps[-1])
            return None
        found: dict[str, Job] = {"sweep": ready[0]}
        if setting != "k":  # the spot already has every k
            found["rules"] = Job(answers.rules_at, (model, rule, stops), "at once")
            if self.spec.handle != "none":
                asked = model, rule, stops, self.page.scene.query
                found["spots"] = Job(answers.spots_at, asked, "at once")
        return {name: self.need(job) for name, job in found.items()}
