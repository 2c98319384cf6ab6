"""Made-up handwriting for judging the digit reader. Never tune the reader on it."""

import random

import numpy as np

from knn_lab.lessons.how_it_works.compute.ink import PAD, ink_of, sketched

HOOKED_ONE, CROSSED_SEVEN = "23 60, 69", "00 90, 39 / 25 85"
STYLES = {
    0: ["50 12 05 28 59 87 94 81 40", "40 13 17 49 87 83 50 21", "61 30 04 18 49 86 82 60"],
    1: [
        "50 59",
        "60 54 49",
        HOOKED_ONE,
        "32 50, 59 / 29 89",
        "41 60, 59",
        "13 50, 49",
        "05 70, 69",
    ],
    2: ["12 40 81 74 09, 99", "11 50 82 57 19 07 36 69 99", "02 30 71 64 18, 58 99"],
    3: ["11 50 82 44, 86 78 49 08", "10 80, 34, 75 87 49 08", "20 60 72 34, 75 87 59 19"],
    4: ["20 05, 95 / 70 79", "60 06, 96 / 60 69", "10 14, 84, 80, 89", "30 13 15 45 85 / 71 69"],
    5: ["90 20, 14, 53 86 68 39 08", "20 14, 64 87 59 18 / 20 90", "80 30 12 34 75 87 49 08"],
    6: ["70 32 06 29 69 86 55 16", "60 23 17 49 87 65 27", "81 50 13 17 49 88 75 35 17"],
    7: ["00 90, 39", CROSSED_SEVEN, "02 00, 90, 64 49", "11 51 90, 59 / 35 95"],
    8: [
        "81 50 11 34 76 88 49 08 26 64 81",
        "50 22 54 82 50 / 54 16 28 59 88 86 54",
        "60 21 33 66 69 28 36 63 80",
    ],
    9: ["81 40 02 24 64 81, 89", "81 40 12 34 74 81, 86 59 18", "70 21 13 44 81, 59"],
}


def written(sketch, chance):
    """In one hand: its own size, width, slant, tilt, place, wobble and tremor."""
    between = chance.uniform
    height, tilt = between(60, 200), between(-0.12, 0.12)
    shape = np.array([[between(0.45, 0.8), between(-0.35, 0.15)], [tilt, 1]]) * height / 9
    phases = np.array([between(0, 6.3), between(0, 6.3)])
    strokes = []
    for stroke in sketched(sketch):
        wobbly = stroke + 0.35 * np.sin(stroke[:, ::-1] * 0.7 + phases)
        tremor = [[between(-1, 1), between(-1, 1)] for _ in stroke]
        strokes.append(wobbly @ shape.T + tremor)
    low, high = np.vstack(strokes).min(axis=0), np.vstack(strokes).max(axis=0)
    place = [between(0, PAD - 1 - size) for size in high - low] - low
    return ink_of((stroke + place).clip(0, PAD - 1) for stroke in strokes)


def drawings(each=6):
    """(digit, sketch, ink) for every style in several hands."""
    chance = random.Random(2027)
    return [
        (digit, sketch, written(sketch, chance))
        for digit, sketches in STYLES.items()
        for sketch in sketches
        for _ in range(each)
    ]
