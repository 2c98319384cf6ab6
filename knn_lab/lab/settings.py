"""The lab's choices as a link spells them. Columns go by position, so no name enters a link."""

import re
from collections.abc import Mapping
from typing import Any

from datasets.builtin import REAL
from datasets.reading.limits import MAX_COLUMNS, MAX_LINES
from knn_core import Rules
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import MAJORITY, MAX_K, Plan, Role
from knn_lab.scenes.model import SCALERS
from knn_lab.scenes.scene import MAX_SEED
from knn_lab.scenes.settings import Setting, choice, flag, number, whole

OWN = "own"
STEPS = {"columns": "1. Columns", "split": "2. Split", "settings": "3. Settings", "test": "4. Test"}
LETTERS = {Role.NUMBER: "n", Role.CATEGORY: "c", Role.GROUP: "g", Role.TIME: "t", Role.OUT: "x"}
MAX_COST = 1e9


def _matching(name: str, pattern: str, wanted: str) -> Setting:
    def read(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(text)
        return text

    return Setting(name, "", wanted, read)


def _checksum(name: str) -> Setting:
    return _matching(name, "[0-9a-f]{8}", "eight digits or letters from a to f")


SETTINGS = (
    choice("data", "penguins", [*REAL, OWN]),
    _checksum("file"),  # only to recognize the file when it is sent again
    whole("sheet", None, 0, 9999),
    whole("header", None, 0, MAX_LINES),
    _checksum("testfile"),
    choice("step", "columns", STEPS),
    whole("target", None, 1, MAX_COLUMNS),
    choice("task", None, ("classification", "regression")),
    _matching("roles", r"\d{1,5}[ncgtx](\.\d{1,5}[ncgtx])*", "a list such as 2c.5x"),
    _matching("gaps", r"\d{1,5}(\.\d{1,5})*", "a list such as 2.5"),
    whole("test", None, 10, 50),
    whole("seed", Plan.seed, 0, MAX_SEED),
    flag("stratified", True),
    flag("copies", True),
    flag("folds", True),
    choice("scale", None, SCALERS),
    whole("keep", None, 1, MAX_COLUMNS),
    whole("k", None, 1, MAX_K),
    whole("p", 2, 1, 2),
    whole("w", 0, 0, 1),
    whole("positive", None, 0, 1),
    whole("cutoff", MAJORITY, 1, 99),
    number("miss", 1.0, 0, MAX_COST),
    number("alarm", 1.0, 0, MAX_COST),
)
DEFAULTS = {setting.name: setting.default for setting in SETTINGS}


def defaults(*names: str) -> dict[str, Any]:
    return {name: DEFAULTS[name] for name in names}


def plan_of(values: Mapping[str, Any], data: Dataset) -> Plan:
    """Positions that the table does not have are passed over."""
    names = dict(enumerate(data.table.columns, 1))
    roles = {letter: role for role, letter in LETTERS.items()}
    chosen = [(int(at), letter) for at, letter in re.findall(r"(\d+)(\w)\b", values["roles"])]
    gaps = map(int, re.findall(r"\d+", values["gaps"]))
    return Plan(
        target=names.get(values["target"]),
        regression=values["task"] and values["task"] == "regression",
        roles=tuple((names[at], roles[letter]) for at, letter in chosen if at in names),
        gaps=tuple(names[at] for at in gaps if at in names),
        test_share=values["test"] and values["test"] / 100,
        seed=values["seed"],
        stratified=values["stratified"],
        copies_together=values["copies"],
        folds=values["folds"],
        scaler=values["scale"],
        keep_best=values["keep"],
        rules=values["k"] and Rules(values["k"], values["p"], values["w"]),
        positive=values["positive"],
        cutoff=values["cutoff"],
    )


def position(data: Dataset, name: str) -> int:
    return int(data.table.columns.get_loc(name)) + 1


def spell_roles(data: Dataset, roles: Mapping[str, Role]) -> str:
    return ".".join(f"{position(data, name)}{LETTERS[role]}" for name, role in roles.items())
