"""Drawings to pick, for those who would rather not draw."""

from knn_lab.lessons.how_it_works.compute.ink import ink_of, sketched
from knn_lab.scenes.caching import shared_cache

HARD = "9 with a curled tail"  # few stored digits are written like it, so it is misread

_SKETCHES = {
    "0": "50 21 05 18 49 88 94 81 50",
    "1": "60 49",
    "2": "12 31 60 83 56 09, 58 98",
    "3": "11 40 71 63 34, 65 87 59 08",
    "4": "20 05, 55 94 / 71 69",
    "5": "90 30, 14, 54 86 68 49 08",
    "6": "70 23 17 49 88 76 45 18",
    "7": "00 50 90, 54 39",
    "8": "71 40 12 44 77 49 17 44 82 71",
    "9": "81 50 12 24 63 81, 59",
    HARD: "91 50 11 13 45 93, 97 69 29 07",
}


@shared_cache(1)
def examples() -> dict[str, str]:
    """Ink by name."""
    return {
        name: ink_of(stroke * (13, 20) + (69, 38) for stroke in sketched(sketch))
        for name, sketch in _SKETCHES.items()
    }
