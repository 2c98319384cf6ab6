"""The numbers that Python writes and the browser reads. js/wire.js defines and explains them."""

import re
from pathlib import Path

_SOURCE = (Path(__file__).parents[1] / "js" / "wire.js").read_text("utf-8")
_NUMBERS = {name: int(value) for name, value in re.findall(r"const (\w+) = (\d+);", _SOURCE)}

NOBODY = _NUMBERS["NOBODY"]
VOTE_TIE = _NUMBERS["VOTE_TIE"]
DISTANCE_TIE = _NUMBERS["DISTANCE_TIE"]
LINE_BITS = _NUMBERS["LINE_BITS"]
HEAVIEST = _NUMBERS["HEAVIEST"]
NO_LINE = _NUMBERS["NO_LINE"]
MAX_LINES = _NUMBERS["MAX_LINES"]
MAX_BLOBS = _NUMBERS["MAX_BLOBS"]
