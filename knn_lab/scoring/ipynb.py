"""The Jupyter notebook file format."""

import json
from collections.abc import Iterable
from typing import Any


def notebook_file(parts: Iterable[tuple[str, str]]) -> bytes:
    """Each part is a cell: "markdown" or "code", and its text."""
    cells: list[dict[str, Any]] = [
        {"id": f"cell-{number}", "cell_type": kind, "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, source) in enumerate(parts)
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(document | {"cells": cells}, indent=1).encode()
