"""What the limits lesson claims."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import accuracy_score, recall_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from datasets.weaknesses import FRESH_PATIENTS, FRUIT, PATIENTS, RINGS, STRAY, moons
from knn_core import Rules, explain
from knn_lab.lessons.limits import boards
from knn_lab.lessons.limits.compute import awkward, cost, digits, dimensions, selection_leak
from knn_lab.lessons.limits.spread import spread_board
from knn_lab.lessons.limits.steps import STEPS
from knn_lab.scenes.model import Model
from tests.lessons.visits import by_slug, opened

STEP = by_slug(STEPS)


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
        "leak": "Well above 50%",
        "cost": "Predicting",
        "strengths": "Nearly all",
    }


@pytest.mark.parametrize(("count", "usual"), [(2, 0.02), (10, 0.3), (100, 0.7), (1000, 0.9)])
def test_distances_grow_alike_and_the_shown_sample_is_a_usual_one(count, usual):
    others = [dimensions.spread(count, seed).nearest_over_farthest for seed in range(10)]
    assert np.mean(others) == pytest.approx(usual, abs=0.03)
    assert dimensions.spread(count).nearest_over_farthest == pytest.approx(usual, abs=0.05)


def test_the_dots_and_the_bars_are_the_true_distances_and_their_terms():
    cube = np.random.RandomState(dimensions.SEED).uniform(size=(1000, 501)).T
    [addon] = spread_board(opened(STEP["dimensions"])).addons
    for shown in addon.lookup(None, *addon.args)["spreads"]:
        squares = (cube[1:] - cube[0])[:, : int(shown["stop"])] ** 2
        far = np.sqrt(squares.sum(axis=1))
        ends = [far.argmin(), far.argmax()]
        assert shown["percents"] == pytest.approx(
            100 * np.r_[far[ends], far] / far.max(), abs=0.051
        )
        assert shown["ratio"] == f"{far.min() / far.max():.0%}"
        for end, row in zip(shown["ends"], ends, strict=True):
            assert end["bars"] == pytest.approx(100 * squares[row, :50], abs=0.5)
            assert f"{far[row]:.3g} away" in end["label"]


def test_each_added_feature_count_makes_distances_more_alike_and_only_two_show_before_the_guess():
    ratios = [dimensions.spread(count).nearest_over_farthest for count in dimensions.DIMENSIONS]
    assert ratios == sorted(ratios)
    assert spread_board(opened(STEP["dimensions"], revealed=False)).addons[0].args == ((2,),)


@pytest.mark.parametrize(
    ("slug", "guess", "figure"),
    [
        ("dimensions", "A tenth as far", "is 9% as far"),
        ("dimensions", "Half as far", "is 44% as far"),
        ("irrelevant", "Hardly at all", "is 94%"),
        ("irrelevant", "To about 75%", "is 74%"),
        ("rare", "About half", "finds 54%"),
    ],
)
def test_a_wrong_guess_is_shown_the_setting_at_which_it_would_be_about_right(slug, guess, figure):
    option = STEP[slug].guess.options[guess]
    assert figure in option.reply(opened(STEP[slug]).previewing(**option.shows))


def test_irrelevant_features_ruin_accuracy_although_all_are_scaled():
    X, _ = dimensions.padded(100)
    assert X.std(axis=0) == pytest.approx(np.ones(102))
    scores = dimensions.accuracies()
    assert list(scores) == sorted(scores, reverse=True)
    assert scores[0] > 0.98
    assert 0.5 <= scores[-1] < 0.55  # the chart's axis starts at 50%


@pytest.mark.parametrize("count", [0, 3, 100])
def test_the_lines_go_to_the_neighbors_by_all_features(count):
    spots = np.random.RandomState(0).uniform((0, 0), (8, 6), (30, 2))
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
    assert max(outvoted) < 0.005
    assert Model(STRAY, Rules(2)).explain(STRAY.X[-1]).vote_tie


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


def test_a_hundred_visitors_share_one_measurement():
    with ThreadPoolExecutor(100) as visitors:
        found = list(visitors.map(lambda _: cost.cost("brute", 500, 7), range(100)))
    assert len(set(map(id, found))) == 1


@pytest.mark.parametrize("count", boards.CANDIDATES.stops)
def test_the_leaks_takeaway_and_columns_give_the_scores_above_its_plots(count):
    page = opened(STEP["leak"], {"features": str(count)})
    shown = boards.leak_board(page)
    for panel, (heads, tails) in zip(shown.panels, shown.addons[0].data["counts"], strict=True):
        score = f"{(sum(heads[:3]) + sum(tails[3:])) / 1000:.0%}"
        assert score in panel.title
        assert score in STEP["leak"].takeaway(page)
        assert max(heads + tails) < 0.84 * panel.model.points.window.top  # under the labels


@pytest.mark.parametrize("width", boards.WIDTH.stops)
def test_the_far_takeaway_follows_the_fruit(width):
    knn = KNeighborsClassifier().fit(FRUIT.X, FRUIT.y)
    gap, share = knn.kneighbors([[width, 6]])[0].min(), knn.predict_proba([[width, 6]]).max()
    said = STEP["far"].takeaway(opened(STEP["far"], {"x": str(width)}))
    assert f"{gap:,.1f} cm from the closest known one, and {share:.0%}" in said
    assert FRUIT.X[:, 0].max() < 10


def test_the_model_holds_every_row_and_the_largest_run_needs_little_memory(monkeypatch):
    monkeypatch.setattr(cost, "QUERIES", 5)
    rows, features = cost.SIZES[-1], cost.FEATURES[-1]
    tracemalloc.start()
    brute, tree = (cost.cost.__wrapped__(search, rows, features).memory for search in cost.SEARCHES)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    saved = pickle.dumps(
        KNeighborsClassifier().fit(np.zeros((rows, features)), np.arange(rows) % 2)
    )
    assert brute == pytest.approx(len(saved), rel=0.01)
    assert rows * features * 8 < brute < tree < peak < cost.megabytes(rows, features) * 1e6


def test_digits_are_read_well_and_every_mistake_is_on_the_list():
    reader = digits.reader()
    wrong = [i for i, truth in enumerate(reader.truth) if reader.read(i).prediction != truth]
    assert wrong == reader.mistakes.tolist()
    assert (len(reader.truth), len(wrong)) == (540, 7)
    assert len(reader.images) + len(reader.test_images) == len(load_digits().data)
    theirs = KNeighborsClassifier().fit(reader.images, reader.labels)
    assert reader.accuracy == pytest.approx(theirs.score(reader.test_images, reader.truth))
