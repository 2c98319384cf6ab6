"""The terms that the course teaches. Their words are in glossary.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Term:
    name: str
    definition: str
    step: str  # the lesson step that shows it, as "route/slug"
    formula: str = ""  # in LaTeX
    in_words: str = ""  # how to read the formula


_ENTRIES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
TERMS = {name.lower(): Term(name, **entry) for name, entry in _ENTRIES.items()}
