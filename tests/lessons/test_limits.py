"""What the limits lesson claims."""

import pickle
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KDTree, KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from datasets.weaknesses import FRESH_PATIENTS, FRUIT, PATIENTS, RINGS, STRAY, moons
from knn_core import Rules, explain
from knn_lab.lessons.limits import boards
from knn_lab.lessons.limits.compute import awkward, cost, digits, dimensions, selection_leak
from knn_lab.lessons.limits.steps import STEPS
from knn_lab.scenes.model import Model
from tests.lessons.visits import opened


def test_each_guess_has_the_answer_that_its_takeaway_gives():
    answers = {}
    for step in STEPS:
        page = opened(step, revealed=False)
        answers[step.slug] = step.guess.answer(page)
        assert answers[step.slug] in step.guess.options
    assert answers == {
        "dimensions": "Nearly as far",
        "irrelevant": "To a coin flip",
        "rare": "Few or none",
        "mislabeled": "k = 1",
        "outlier": "Over a tenth",
        "far": "All for one class",
        "leak": "About 80%",
        "cost": "Predicting",
        "strengths": "Over 95%",
    }


@pytest.mark.parametrize(("count", "usual"), [(2, 0.02), (10, 0.3), (100, 0.7), (1000, 0.9)])
def test_distances_grow_alike_and_the_shown_sample_is_a_usual_one(count, usual):
    others = [dimensions.nearest_over_farthest(count, seed) for seed in range(10)]
    assert np.mean(others) == pytest.approx(usual, abs=0.03)
    assert dimensions.nearest_over_farthest(count) == pytest.approx(usual, abs=0.05)


def test_the_picture_keeps_every_true_distance():
    cube = np.random.RandomState(dimensions.SEED).uniform(size=(1000, 501)).T
    for count, picture in dimensions.scatter().items():
        far = np.linalg.norm(cube[1:, :count] - cube[0, :count], axis=1)
        assert np.hypot(*picture.T) == pytest.approx(far / far.max())


def test_irrelevant_features_ruin_accuracy_although_all_are_scaled():
    X, _ = dimensions.padded(100)
    assert X.std(axis=0) == pytest.approx(np.ones(102))
    scores = dimensions.accuracies()
    assert list(scores) == sorted(scores, reverse=True)
    assert scores[0] > 0.98
    assert 0.5 <= scores[-1] < 0.55  # the chart's axis starts at 50%


@pytest.mark.parametrize("count", [0, 3, 100])
def test_the_lines_go_to_the_neighbors_by_all_features(count):
    spots = np.random.default_rng(0).uniform((0, 0), (8, 6), (30, 2))
    X, queries = dimensions.padded(count, spots)
    for rows, winner, query in zip(*dimensions.true_neighbors(count, spots), queries, strict=True):
        found = explain(X, RINGS.y, query, dimensions.RULES)
        assert (rows.tolist(), winner) == (found.neighbors.tolist(), found.prediction)


def test_a_large_k_finds_nobody_sick_while_accuracy_stays_high():
    ks = (1, 9, 31)
    accuracy, recall = awkward.accuracy_and_recall(Model(PATIENTS, Rules(1)), ks)
    for i, k in enumerate(ks):
        guesses = KNeighborsClassifier(k).fit(PATIENTS.X, PATIENTS.y).predict(FRESH_PATIENTS.X)
        assert accuracy[i] == accuracy_score(FRESH_PATIENTS.y, guesses)
        assert recall[i] == recall_score(FRESH_PATIENTS.y, guesses)
    assert PATIENTS.y.mean() == 0.1
    assert (accuracy[-1], recall[-1]) == (0.9, 0)
    assert recall[1] > 0.5


def test_wrong_labels_hurt_a_small_k_most_and_a_large_one_in_the_end():
    for wrong in boards.WRONG.stops[1:]:
        rows = awkward.wrong_rows(wrong)
        assert len(rows) == round(len(moons(0)) * wrong / 100)
        assert (moons(wrong).X == moons(0).X).all()
        claimed = Model(moons(wrong), Rules(1)).classify(moons(wrong).X[rows] + 1e-4)
        assert (claimed != moons(0).labels[rows]).all()
        assert awkward.accuracy_despite(wrong, 1) < awkward.accuracy_despite(wrong, 15)
    assert awkward.accuracy_despite(20, 15) > 0.95
    assert awkward.accuracy_despite(40, 15) < 0.75


def test_an_outlier_rules_a_wide_area_only_at_k_1():
    alone, *outvoted = awkward.territory(Model(STRAY, Rules(1)), tuple(boards.OUTLIER_K.stops))
    assert len(STRAY) == 51
    assert alone > 0.15
    assert max(outvoted) < 0.02


def test_the_vote_is_unanimous_however_far_the_fruit_is_and_the_window_holds_it():
    for width in 25, 100, 1000:
        assert Model(FRUIT, Rules(5)).explain((width, 6)).tally == {"Orange": 5}
        left, right, bottom, top = window = awkward.zoomed_out(FRUIT, (width, 6)).window
        assert window.holds(np.vstack([FRUIT.X, (width, 6)]))
        assert (right - left) / (top - bottom) == pytest.approx(4 / 3)


def test_the_leak_scores_as_in_scikit_learn():
    y, scores = selection_leak.LABELS, []
    for seed in range(selection_leak.TABLES):
        X, pick, knn = selection_leak.noise(2000, seed), SelectKBest(k=20), KNeighborsClassifier()
        leaky = cross_val_score(knn, pick.fit_transform(X, y), y)
        scores.append((leaky.mean(), cross_val_score(make_pipeline(pick, knn), X, y).mean()))
    ours = [attempt.accuracy for attempt in selection_leak.attempts(2000)]
    assert ours == pytest.approx(np.mean(scores, axis=0))
    assert ours == pytest.approx([0.8, 0.5], abs=0.05)


def test_with_nothing_to_pick_from_nothing_leaks():
    leaky, honest = selection_leak.attempts(selection_leak.KEPT)
    assert leaky.accuracy == honest.accuracy


def test_a_hundred_visitors_share_one_measurement_that_runs_off_their_threads(monkeypatch):
    threads, go = [], threading.Event()

    def counted(search, rows, features):
        go.wait()
        threads.append(threading.current_thread().name)
        return cost.Cost(1, 1, 1)

    monkeypatch.setattr(cost, "cost", counted)
    with ThreadPoolExecutor(100, "visitor") as visitors:
        try:
            started = set(visitors.map(cost.measurement, [7] * 100, timeout=30))
        finally:
            go.set()
    [running] = started
    running.future.result()
    assert running.done == pytest.approx(1)
    assert len(threads) == 1 + len(cost.SIZES) * len(cost.SEARCHES)
    assert all(name.startswith("cost") for name in threads)


def test_the_model_holds_every_row_and_the_largest_run_needs_little_memory(monkeypatch):
    monkeypatch.setattr(cost, "QUERIES", 5)
    rows, features = cost.SIZES[-1], cost.FEATURES[-1]
    tracemalloc.start()
    brute, tree = (cost.cost(search, rows, features).memory for search in cost.SEARCHES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    saved = pickle.dumps(
        KNeighborsClassifier().fit(np.zeros((rows, features)), np.arange(rows) % 2)
    )
    assert brute == pytest.approx(len(saved), rel=0.01)
    assert rows * features * 8 < brute < tree < peak < 20e6


def test_a_tree_skips_most_rows_only_when_features_are_few():
    def share_measured(features):
        rng, rows = np.random.default_rng(0), cost.SIZES[-1]
        tree = KDTree(rng.random((rows, features)), leaf_size=30)
        tree.query(rng.random((20, features)), k=5)
        return tree.get_n_calls() / 20 / rows

    few, many = map(share_measured, cost.FEATURES)
    assert few < 0.01
    assert many > 0.5


def test_digits_are_read_well_and_every_mistake_is_on_the_list():
    reader = digits.reader()
    wrong = [i for i, truth in enumerate(reader.truth) if reader.read(i).prediction != truth]
    assert wrong == reader.mistakes.tolist()
    assert (len(reader.truth), len(wrong)) == (540, 7)
    assert len(reader.images) + len(reader.held_out) == len(load_digits().data)
    theirs = KNeighborsClassifier().fit(reader.images, reader.labels)
    assert reader.accuracy == pytest.approx(theirs.score(reader.held_out, reader.truth), abs=0.004)
