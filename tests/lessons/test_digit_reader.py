"""The reader of drawn digits that opens the course."""

import random

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from datasets.handwriting import FULL_INK, SIDE, stored
from knn_core import classify_each_k
from knn_lab.lessons.how_it_works import pad
from knn_lab.lessons.how_it_works.compute import reader
from knn_lab.lessons.how_it_works.compute.examples import HARD, examples
from knn_lab.lessons.how_it_works.compute.ink import MAX_INK, checked, scan
from knn_lab.lessons.how_it_works.compute.reader import RULES, Correction, read
from tests.lessons.pen_strokes import CROSSED_SEVEN, HOOKED_ONE, drawings, written

DRAWINGS = drawings()
CURLED_NINE = "91 50 11 13 45 93, 97 69 29 07"


def test_the_bundle_holds_500_of_each_digit_and_reads_95_percent_of_its_own():
    X, y = stored()
    assert X.shape == (5000, SIDE**2)
    assert (X.min(), X.max()) == (0, FULL_INK)
    assert np.bincount(y).tolist() == [500] * 10
    assert (classify_each_k(X, y, None, RULES, [RULES.k]).labels[0] == y).mean() > 0.95


def test_85_percent_of_varied_pen_strokes_are_read_right():
    right = [read(ink).found.prediction == digit for digit, _, ink in DRAWINGS]
    assert len(right) >= 100
    assert {CROSSED_SEVEN, HOOKED_ONE} <= {sketch for _, sketch, _ in DRAWINGS}
    assert np.mean(right) >= 0.85


def test_each_example_is_read_right_except_the_hard_one():
    misread = [n for n, ink in examples().items() if f"{read(ink).found.prediction}" != n[0]]
    assert misread == [HARD]


def test_the_neighbors_are_those_that_scikit_learn_finds():
    reading = read(examples()["4"])
    distances, rows = KNeighborsClassifier().fit(*stored()).kneighbors([reading.picture])
    assert [each.distance for each in reading.neighbors] == pytest.approx(distances[0])
    assert [each.label for each in reading.neighbors] == stored()[1][rows[0]].tolist()


def test_a_correction_is_learned_at_once_whatever_it_says():
    ink = examples()["1"]
    assert [read(ink, [Correction(n, ink)]).found.prediction for n in range(10)] == [*range(10)]
    assert read(ink).found.prediction == 1


def test_a_correction_carries_over_to_new_drawings_in_the_same_style():
    chance = random.Random(1)
    taught, *later = (written(CURLED_NINE, chance) for _ in range(21))
    before, after = (
        sum(read(ink, known).found.prediction == 9 for ink in later)
        for known in ([], [Correction(9, taught)])
    )
    assert before < len(later) / 2 < after


def test_a_drawing_keeps_only_its_latest_label_and_a_full_set_refuses_more():
    known = [Correction(1, f"00{n:02x}") for n in range(reader.MAX_CORRECTIONS)]
    assert reader.corrected(known, Correction(7, "0001")) == [(7, "0001"), known[0], *known[2:]]
    with pytest.raises(ValueError, match="room for 20"):
        reader.corrected(known, Correction(7, "ffff"))


def test_stored_corrections_keep_their_meaning_and_damaged_ones_are_left_out():
    seven = "4020c02070e0.5080b080"  # a bar, a stem and, after the dot, a cross stroke
    entries = [[7, seven], [10, seven], ["7", seven], [7, "40z0"], [7, ""], [7], None]
    assert pad.ENTRY == "digits"
    assert reader.corrections(entries) == [(7, seven)]
    assert reader.corrections({"7": seven}) == []
    assert read(seven).found.prediction == 7


def test_size_and_place_on_the_pad_make_no_difference():
    assert scan("101030101840") == pytest.approx(scan("6020e02080e0"))


@pytest.mark.parametrize(
    "ink", ["8080", "80808080", "0080ff80", "0000ffff", "0000.ffff", "00ff" * 600]
)
def test_a_dot_a_dash_or_a_scribble_gets_five_neighbors(ink):
    reading = read(checked(ink))
    assert reading.picture.any()
    assert len(reading.neighbors) == RULES.k


@pytest.mark.parametrize("text", ["808", "8080.", ".8080", "8080\n", "<b>", "0" * (MAX_INK + 4)])
def test_what_is_not_a_drawing_is_refused(text):
    with pytest.raises(ValueError, match="not a drawing"):
        checked(text)


def test_the_pixels_left_over_add_up_to_the_difference_that_is_printed():
    def pixels(text):
        return np.array([int(shade, 16) for shade in text])

    reading = pad.shown(examples()["2"], [])["reading"]
    for each in reading["neighbors"]:
        gaps = pixels(each["extra"]) - pixels(each["missing"])
        assert gaps.tolist() == (pixels(reading["picture"]) - pixels(each["picture"])).tolist()
        assert f"{np.linalg.norm(gaps):.1f}" == each["distance"]
