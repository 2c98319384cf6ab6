"""Every claim that “Scaling” makes."""

import math
import re

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from datasets.points import Points
from datasets.scaling import CUSTOMERS, signal_and_noise
from knn_core import Rules
from knn_lab.lessons.compute.comparing import NO_ROW, first_feature_share, only_in, voters
from knn_lab.lessons.scaling import boards
from knn_lab.lessons.scaling.compute.loudness import (
    accuracies,
    mean_accuracy,
    samples,
    with_outlier,
)
from knn_lab.lessons.scaling.compute.scalers import (
    KS,
    TERMS,
    center_and_spread,
    gain,
    leak,
    learned_spreads,
    trial,
)
from knn_lab.lessons.scaling.steps import STEPS
from knn_lab.scenes.lattice import lattice_over
from knn_lab.scenes.model import Model, make_scaler, stretch_of
from knn_lab.scoring.real_data import labeled_rows
from tests.lessons.visits import ODD_LINKS, by_slug, opened, served

STEP = by_slug(STEPS)
DOLLARS = Model(CUSTOMERS.points, Rules(k=3))
FIVE = Rules(k=5)


@pytest.mark.parametrize(
    ("slug", "link", "answer"),
    [
        ("grams", {}, "Upright bands"),
        ("grams", {"units": "kilograms", "x": "7100"}, "Upright bands"),
        ("units", {}, "Different plan"),
        ("units", {"x": "60"}, "Same plan"),
        ("noise", {}, "A coin flip"),
        ("noise", {"loud": "100"}, "In between"),
        ("noise", {"loud": "1"}, "About 9 in 10"),
        ("scalers", {}, "All three"),
        ("scalers", {"x": "60"}, "None"),
        ("outlier", {}, "Robust"),
        ("outlier", {"outlier": "20"}, "All alike"),
        ("real", {}, "Only wine"),
        ("leak", {}, "Under 3"),
    ],
)
def test_a_guess_is_judged_on_the_scene_as_it_stands(slug, link, answer):
    assert answer in STEP[slug].guess.options
    assert STEP[slug].guess.answer(opened(STEP[slug], link)) == answer


def test_the_same_people_are_plus_in_dollars_and_basic_in_thousands():
    dollars, thousands = (panel.model for panel in boards.units(opened(STEP["units"])).panels)
    assert np.array_equal(dollars.points.X, thousands.points.X)
    assert dollars.explain(CUSTOMERS.query).tally == {"Plus": 3}
    assert thousands.explain(CUSTOMERS.query).tally == {"Basic": 3}


@pytest.mark.parametrize("scale", TERMS)
def test_every_scaler_says_basic_and_cancels_the_units(scale):
    thousands = Points.of(CUSTOMERS.points.X / (1, 1000), CUSTOMERS.points.labels)
    one = boards.scaled(DOLLARS, scale).explain((28, 50_000))
    other = boards.scaled(Model(thousands, DOLLARS.rules), scale).explain((28, 50))
    assert one.prediction == "Basic"
    assert one.distances == pytest.approx(other.distances)


@pytest.mark.parametrize("scale", TERMS)
def test_a_scaler_subtracts_the_center_and_divides_by_the_spread_that_it_is_said_to(scale):
    X = CUSTOMERS.points.X
    low, first, median, third, high = np.percentile(X, [0, 25, 50, 75, 100], axis=0)
    named = {"mean": X.mean(axis=0), "standard deviation": X.std(axis=0), "minimum": low}
    named |= {"range": high - low, "median": median, "interquartile range": third - first}
    center, spread = center_and_spread(X, scale)
    assert np.allclose([center, spread], [named[term] for term in TERMS[scale]])
    assert np.allclose((X - center) / spread, make_scaler(scale).fit_transform(X))


def test_a_features_share_is_its_part_of_the_summed_powers():
    model = Model(Points.of([(3, 2), (0, 1)], "ab"), Rules(k=1), (1, 2))  # gaps (3, 4) and (0, 2)
    for p, share in (1, 3 / 9), (2, 9 / 29), (math.inf, 0), (1e300, 0):
        assert first_feature_share(model.with_rules(p=p), [0], [0]).item() == pytest.approx(share)


def test_income_in_dollars_is_nearly_all_of_the_distance_everywhere():
    grid = lattice_over(CUSTOMERS.points.window, CUSTOMERS.snap)
    assert first_feature_share(DOLLARS, grid.x.values, grid.y.values).max() < 0.001


@pytest.mark.parametrize("ties", ["first", "all", "random"])
def test_the_marked_neighbors_are_those_that_the_other_board_lacks(ties):
    one = DOLLARS.with_rules(distance_ties=ties)
    other = boards.scaled(one, "zscore")
    spots = lattice_over(CUSTOMERS.points.window, (8, 1000)).positions
    marked = only_in(voters(one, spots), voters(other, spots))
    for spot, rows in zip(spots, marked, strict=True):
        lacking = set(one.explain(spot).neighbors) - set(other.explain(spot).neighbors)
        assert rows[rows != NO_ROW].tolist() == sorted(lacking)


def test_louder_noise_lowers_accuracy_to_a_coin_flip():
    scores = [mean_accuracy(FIVE, "none", loudness) for loudness in boards.LOUDNESS.stops]
    assert scores == sorted(scores, reverse=True)
    assert (scores[0], scores[-1]) == pytest.approx((0.93, 0.50), abs=0.005)


@pytest.mark.parametrize("scale", TERMS)
def test_a_scaler_rescues_it(scale):
    assert mean_accuracy(FIVE, scale, 1000) == pytest.approx(0.925, abs=0.005)


@pytest.mark.parametrize(
    ("scale", "first"), [("none", 0.622), ("zscore", 0.878), ("minmax", 0.867), ("robust", 0.889)]
)
def test_samples_scored_side_by_side_match_a_pipeline_fitted_on_training_rows(scale, first):
    assert accuracies(FIVE, scale, 1000)[0] == pytest.approx(first, abs=5e-4)
    for seed in 1, 49:
        X, y = signal_and_noise(seed)
        train, test, known, truth = train_test_split(
            X * (1, 1000), y, test_size=0.3, stratify=y, random_state=42
        )
        train[0, 0] = 500
        pipeline = make_pipeline(make_scaler(scale), KNeighborsClassifier()).fit(train, known)
        assert accuracies(FIVE, scale, 1000, 500)[seed] == pipeline.score(test, truth)


def test_loud_noise_turns_regions_to_stripes_and_a_scaler_turns_them_back():
    xs, ys = np.meshgrid(np.linspace(-2, 5, 15), np.linspace(-2, 2, 101))
    raw, scaled = (
        panel.model.classify(np.column_stack([xs.ravel(), ys.ravel()])).reshape(xs.shape)
        for panel in boards.noise(opened(STEP["noise"])).panels
    )
    assert (raw == raw[:, :1]).all(axis=1).mean() > 0.9
    assert not (scaled == scaled[:, :1]).all(axis=1).any()


def test_a_far_outlier_crushes_min_max_hurts_z_score_and_spares_robust():
    near, far = ({s: mean_accuracy(FIVE, s, 1000, at) for s in TERMS} for at in (20, 1000))
    assert min(near.values()) > 0.91
    assert far == pytest.approx({"minmax": 0.545, "zscore": 0.69, "robust": 0.924}, abs=0.005)


@pytest.mark.parametrize("at", boards.OUTLIER.stops[::2])
def test_wherever_the_outlier_matters_min_max_suffers_most_and_robust_least(at):
    page = opened(STEP["outlier"], {"outlier": str(at)})
    z, minmax, robust = (boards.outlier_accuracy(page, scale) for scale in TERMS)
    if "too near" in STEP["outlier"].takeaway(page):
        assert np.ptp([z, minmax, robust]) < 0.01
    else:
        assert minmax < z < robust


def test_an_outlier_inflates_range_and_deviation_but_not_the_interquartile_range():
    near, far = (with_outlier(samples()[0].points, at) for at in (5, 1000))
    growth = {scale: stretch_of(near, scale)[0] / stretch_of(far, scale)[0] for scale in TERMS}
    assert growth["minmax"] > 100 > growth["zscore"] > 30
    assert growth["robust"] == 1


def test_wine_gains_and_iris_does_not():
    wine = [trial("wine", scale).honest.accuracy(5) for scale in ("none", "zscore")]
    assert wine == pytest.approx([0.691, 0.949], abs=5e-4)
    assert trial("iris", "zscore").honest.accuracy(5) == pytest.approx(0.96)
    assert all(gain("wine", scale, 5) > 20 and gain("iris", scale, 5) < 0 for scale in TERMS)
    assert STEP["real"].takeaway(opened(STEP["real"])).startswith("Wine gains 25.8 points")


@pytest.mark.parametrize("scale", ["none", *TERMS])
@pytest.mark.parametrize("data", ["wine", "iris"])
def test_a_score_is_scikit_learns_or_has_a_note_with_its_figure(data, scale):
    (X, y), found = labeled_rows(data), trial(data, scale).honest
    for k in KS[0], 5, 14, KS[-1]:
        model = make_pipeline(make_scaler(scale), KNeighborsClassifier(k))
        theirs = cross_val_score(model, X, y).mean()
        assert f"{theirs:.1%}" in (found.tie_note(k) or f"{found.accuracy(k):.1%}")


def test_raw_iris_has_such_a_note():
    assert "scikit-learn gets 97.3%" in trial("iris", "none").honest.tie_note(5)


@pytest.mark.parametrize("scale", TERMS)
def test_a_gain_is_the_difference_of_the_figures_shown_and_wines_is_the_larger(scale):
    for k in KS:
        said = STEP["real"].takeaway(opened(STEP["real"], {"scaler": scale, "k": str(k)}))
        shown = (f"{trial('wine', each).honest.accuracy(k):.1%}" for each in ("none", scale))
        before, after = (float(text[:-1]) for text in shown)
        assert re.match(f"Wine gains {after - before:.1f} points", said)
        assert gain("wine", scale, k) > 3 * abs(gain("iris", scale, k))
        assert all(abs(leak(data, scale, k)) < 3 for data in ("wine", "iris", "cancer"))


def test_petal_length_is_the_widest_iris_feature_and_one_of_the_two_best():
    (X, y), found = labeled_rows("iris"), trial("iris", "none")
    assert found.features[found.shares.argmax()] == "petal length (cm)"
    alone = [cross_val_score(KNeighborsClassifier(), X[:, [i]], y).mean() for i in range(4)]
    assert found.shares.argmax() in np.argsort(alone)[-2:]


def test_proline_drowns_the_other_wine_features_until_z_scores_even_them_out():
    raw = trial("wine", "none")
    assert raw.shares[raw.features.index("proline")] > 0.99
    assert trial("wine", "zscore").shares == pytest.approx([1 / 13] * 13)


@pytest.mark.parametrize("scale", TERMS)
def test_honest_scores_are_a_pipelines_and_leaky_ones_scale_first(scale):
    (X, y), found, knn = labeled_rows("wine"), trial("wine", scale), KNeighborsClassifier()
    honest = cross_val_score(make_pipeline(make_scaler(scale), knn), X, y).mean()
    leaky = cross_val_score(knn, make_scaler(scale).fit_transform(X), y).mean()
    assert honest != leaky
    assert (found.honest.accuracy(5), found.leaky.accuracy(5)) == pytest.approx((honest, leaky))


def test_scored_rows_change_what_the_scaler_learns_and_the_score_a_little():
    feature, by_fold, overall = learned_spreads("wine", "zscore")
    assert feature == "proline"
    assert np.abs(by_fold - overall).min() > 1
    assert leak("wine", "zscore", 5) == 0.6
    assert leak("cancer", "minmax", 5) < 0  # a leak need not flatter
    assert "loses" in STEP["leak"].takeaway(
        opened(STEP["leak"], {"table": "cancer", "scaler": "minmax"})
    )


@pytest.mark.slow
@pytest.mark.parametrize("slug", ["units", "noise", "scalers", "outlier"])
def test_a_board_holds_its_answer_back_until_the_reveal_and_survives_odd_links(slug):
    step, spec = STEP[slug], getattr(boards, slug)
    hidden = served(spec, opened(step, revealed=False))
    assert not any("regions" in panel for panel in hidden["panels"])
    for addon in hidden["addons"]:
        assert addon["module"] in ("switch", "working") or addon["data"]["rows"] == []
    for link in ODD_LINKS:
        page = opened(step, link(step.scene.points))
        assert served(spec, page)["panels"]
        assert step.guess.answer(page) in step.guess.options
        assert "None" not in (step.takeaway(page) if callable(step.takeaway) else step.takeaway)


@pytest.mark.parametrize(
    ("slug", "link", "results"),
    [
        ("units", {}, "it is Plus in dollars and Basic in thousands."),
        ("units", {"x": "60"}, "both units give Plus."),
        ("units", {"x": "58", "y": "44000"}, "it is Basic in dollars and Plus in thousands."),
        ("units", {"units": "dollars"}, "Both boards now use dollars, so they agree: Plus."),
        ("noise", {}, "gets 50% right. Scaling turns the noise down, and gets 93%."),
        ("noise", {"loud": "1"}, "93% right. Noise this quiet does little harm"),
        ("noise", {"scale": "none"}, "gets 50% right. Pick a scaler"),
        ("outlier", {"outlier": "5"}, "too near to matter"),
        ("scalers", {"scaler": "robust"}, "give Plus, and robust scaling gives Basic."),
        ("outlier", {}, "z-score gets 69%, min-max 54% and robust 92%."),
    ],
)
def test_a_takeaway_states_every_boards_result(slug, link, results):
    assert results in STEP[slug].takeaway(opened(STEP[slug], link))


def test_it_is_the_wider_spread_that_counts_more_and_not_the_bigger_numbers():
    thousands = boards.in_thousands(opened(STEP["units"]))
    age, income = thousands.X.T
    assert income.mean() > age.mean()
    assert income.std() < age.std()
    assert first_feature_share(thousands, [28], [50_000]).item() > 0.9
