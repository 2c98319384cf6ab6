"""Built-in data, hand-made scenes and the file reader."""

lazy from datasets.reading import (
    read_table,  # it brings pandas, which the opening scene never needs
)

__all__ = ["read_table"]
