"""Every claim of the lesson on choosing k."""

import re
from itertools import product

import nbformat
import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import (
    GridSearchCV,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from datasets import wave
from datasets.builtin import REAL
from knn_core import Rules, classify
from knn_lab.lessons.choosing_k.boards import FOLD_K, SEED, K, folds_board, variance_board
from knn_lab.lessons.choosing_k.charts import curve
from knn_lab.lessons.choosing_k.compute import bias_variance, tuning
from knn_lab.lessons.choosing_k.compute.exercise import TASKS, exercise
from knn_lab.lessons.choosing_k.compute.wave_scores import fold_mistakes, fold_turns, k_curves
from knn_lab.lessons.choosing_k.steps import STEPS
from knn_lab.scenes.model import Model
from knn_lab.scoring.validation import cross_validate, stratified_folds
from tests.lessons.visits import by_slug, opened

STEP = by_slug(STEPS)
POINTS = wave.sample(SEED)
ANY_K = Rules(k=1)


@pytest.mark.parametrize(
    ("slug", "answer"),
    [
        ("piles", "All of them"),
        ("scrub", "k = 9"),
        ("variance", "k = 1"),
        ("folds", "Once"),
        ("curve", "No"),
        ("iris", "No"),
        ("search", "A few flowers"),
        ("cancer", "Lower"),
    ],
)
def test_the_answer_to_each_guess(slug, answer):
    step, page = STEP[slug], opened(STEP[slug], revealed=False)
    assert step.guess.answer(page) == answer
    assert answer in step.guess.options


def test_wrong_labels_get_islands_at_k_1_and_mostly_lose_them_at_9():
    flipped = POINTS.y != wave.side(POINTS.X)
    beside = POINTS.X[flipped] + 0.01
    kept = [
        np.mean(classify(POINTS.X, POINTS.y, beside, Rules(k=k)) == POINTS.y[flipped])
        for k in (1, 9)
    ]
    assert kept[0] == 1
    assert kept[1] < 0.3


def test_the_biggest_class_wins_everywhere_at_the_last_stop():
    everywhere = classify(POINTS.X, POINTS.y, bias_variance.LATTICE.positions, Rules(k=K.stops[-1]))
    assert set(everywhere) == {np.bincount(POINTS.y).argmax()}


def test_the_curves_and_the_folds_are_scikit_learns():
    ks = (1, 9, 51)
    training, validated = k_curves(SEED, ANY_K, (*ks, wave.ROWS))
    for i, k in enumerate(ks):
        model = KNeighborsClassifier(k)
        wrong = cross_val_predict(model, POINTS.X, POINTS.y) != POINTS.y
        assert (fold_mistakes(SEED, ANY_K, ks)[i] == wrong).all()
        assert validated[i] == pytest.approx(1 - wrong.mean())
        assert training[i] == model.fit(POINTS.X, POINTS.y).score(POINTS.X, POINTS.y)
    assert validated[-1] == pytest.approx(np.mean(POINTS.y == 0))
    assert sorted(np.concatenate([asked for _, asked in fold_turns(SEED)])) == [*range(wave.ROWS)]


@pytest.mark.parametrize("seed", [1, 8, 15, 22])
def test_small_k_has_variance_large_k_has_bias_and_none_beats_bayes(seed):
    found = bias_variance.areas(seed, ANY_K, (1, 9, 101))
    assert found.variance[0] > 1.5 * max(found.variance[1:])
    assert found.bias[2] > 3 * max(found.bias[:2])
    assert wave.FLIPPED < found.error[1] == min(found.error)


def test_the_errors_shown_are_what_new_points_meet():
    new = wave.sample(1000, 40_000)
    assert np.mean(wave.side(new.X) != new.y) == pytest.approx(wave.FLIPPED, abs=0.005)
    samples = [wave.sample(seed) for seed in range(1, 1 + bias_variance.SAMPLES)]
    met = np.mean([classify(each.X, each.y, new.X, Rules(k=9)) != new.y for each in samples])
    assert bias_variance.areas(1, ANY_K, (9,)).error == pytest.approx([met], abs=0.01)


@pytest.mark.parametrize(("measure", "best"), [("accuracy", max), ("error", min), ("recall", max)])
def test_the_stars_are_the_best_ks_that_the_takeaway_cites(measure, best):
    [stars] = curve(SEED, None, measure, 30, True).select_traces({"mode": "markers"})
    shuffles = tuning.shuffles(SEED)
    assert stars.y == pytest.approx([best(each.mean(measure, "Orange")) for each in shuffles])
    takeaway = STEP["curve"].takeaway(opened(STEP["curve"], {"measure": measure}))
    assert f"{len(stars.x)} shuffles" in takeaway
    assert f"from {min(stars.x)} to {max(stars.x)}" in takeaway


def test_the_iris_scan_and_the_search_start_with_the_same_test_set():
    scan, search = (opened(STEP[slug])["split"] for slug in ("iris", "search"))
    assert tuning.iris_trial(scan).test.tolist() == tuning.iris_grid(search)[0].test.tolist()


def test_test_rows_have_no_say_in_the_choice():
    trial = tuning.cancer_trial()
    X, y = trial.X.copy(), trial.y.copy()
    X[trial.test], y[trial.test] = 1e6, 0
    spoiled = tuning.Trial(X, y, trial.train, trial.test, trial.ks, prepare=trial.prepare)
    assert (spoiled.validation.confusion == trial.validation.confusion).all()


def test_the_iris_scan():
    trial = tuning.iris_trial(tuning.SPLIT)
    assert trial.testing.mean().round(3).tolist() == [
        0.933,
        0.956,
        0.978,
        0.956,
        0.956,
        0.933,
        0.889,
    ]
    # At k = 25 a distance tie decides one flower: scikit-learn's tree gets 0.981.
    assert trial.training.mean().round(3).tolist() == [1, 0.962, 0.971, 0.971, 0.981, 0.971, 0.886]
    assert trial.training.distance_tie[:, 0].tolist() == [k == 25 for k in trial.ks]
    assert trial.validation.best_ks() == [9]


def test_the_iris_search_is_scikit_learns_where_no_tie_matters():
    X, y = load_iris(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=42)
    compared = 0
    for trial, (i, k) in product(tuning.iris_grid(42), enumerate(tuning.IRIS_GRID_KS)):
        weights = "distance" if trial.rules.weight_power else "uniform"
        model = KNeighborsClassifier(k, weights=weights, p=trial.rules.p).fit(X, y)
        if not trial.testing.distance_tie[i].any():
            assert trial.testing.mean()[i] == model.score(X_test, y_test)
            compared += 1
    assert compared > 26
    step, page = STEP["search"], opened(STEP["search"])
    assert "differ by 4 of 105 flowers" in step.takeaway(page)


@pytest.mark.parametrize("split", [42, 7])
def test_every_iris_figure_is_scikit_learns_or_has_a_note_with_its_figure(split):
    X, y = load_iris(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=split)
    for trial in tuning.iris_trial(split), *tuning.iris_grid(split):
        weights = "distance" if trial.rules.weight_power else "uniform"
        for k in trial.ks:
            model = KNeighborsClassifier(k, weights=weights, p=trial.rules.p).fit(X, y)
            for found, theirs in (
                (trial.validation, cross_val_score(model, X, y).mean()),
                (trial.training, model.score(X, y)),
                (trial.testing, model.score(X_test, y_test)),
            ):
                if found.accuracy(k) == pytest.approx(theirs):
                    assert found.tie_note(k) == ""
                else:
                    assert f"scikit-learn gets {theirs:.1%}" in found.tie_note(k)


@pytest.mark.parametrize("split", range(8))
def test_the_iris_takeaway_names_a_step_at_which_training_accuracy_does_not_fall(split):
    page, scores = opened(STEP["iris"], {"split": str(split)}), tuning.iris_trial(split).training
    said = STEP["iris"].takeaway(page)
    if STEP["iris"].guess.answer(page) == "Yes":
        assert (np.diff(scores.mean()) < 0).all()
    else:
        before, after = (scores.accuracy(int(k)) for k in re.findall(r"k = (\d+)", said))
        assert after > before if "rises" in said else after == before


@pytest.mark.parametrize(
    ("k", "said"), [(5, "score from"), (FOLD_K.stops[0], "score from"), (101, "all score 63%")]
)
def test_the_takeaway_on_folds_gives_the_scores_in_the_table(k, said):
    page = opened(STEP["folds"], {"k": str(k)})
    [table] = (each for each in folds_board(page).addons if each.module == "folds")
    scores, takeaway = table.data["scores"][k], STEP["folds"].takeaway(page)
    assert said in takeaway
    assert set(re.findall(r"\d+%", takeaway)) == {min(scores), max(scores)}


def test_at_k_101_the_bigger_class_wins_almost_everywhere_in_each_sample_shown():
    maps = [each.model for each in variance_board(opened(STEP["variance"], {"k": "101"})).panels]
    for model in Model(POINTS, Rules(k=101)), *maps:
        assert np.mean(model.classify(bias_variance.LATTICE.positions) == "Blue") > 0.85


def test_a_link_to_a_sample_still_shows_that_sample():
    *_, newest = variance_board(opened(STEP["variance"], {"sample": "4"})).panels
    assert newest.model.points == wave.sample(10)


def test_breast_cancer_on_all_rows_gives_the_textbook_figures():
    X, y = tuning.cancer_rows()
    strengths = tuning.correlations(X, y)
    top = np.argsort(-strengths)[:3]
    assert {REAL["cancer"].features[i]: round(strengths[i], 3) for i in top} == {
        "worst concave points": 0.794,
        "worst perimeter": 0.783,
        "mean concave points": 0.777,
    }
    scaled = MinMaxScaler().fit_transform(X[:, top])
    found = cross_validate(scaled, y, stratified_folds(y), tuning.CANCER_KS)
    assert (found.best_ks()[0], found.mean().max().round(4)) == (19, 0.9456)


def test_the_honest_cancer_study_is_a_scikit_learn_pipelines():
    data = load_breast_cancer()
    assert tuple(data.target_names) == tuning.DIAGNOSES
    X, X_test, y, y_test = train_test_split(
        data.data, data.target, test_size=0.3, stratify=data.target, random_state=42
    )
    # With two classes, the F statistic ranks features as correlation does.
    model = make_pipeline(SelectKBest(k=3), MinMaxScaler(), KNeighborsClassifier())
    search = GridSearchCV(model, {"kneighborsclassifier__n_neighbors": tuning.CANCER_KS}).fit(X, y)
    validated, result = tuning.cancer_trial().validation.mean(), tuning.cancer_result()
    assert validated == pytest.approx(search.cv_results_["mean_test_score"])
    chosen = model.set_params(kneighborsclassifier__n_neighbors=result.k).fit(X, y)
    assert (result.confusion == confusion_matrix(y_test, chosen.predict(X_test))).all()
    assert tuning.cancer_trial().validation.best_ks() == [19, 20]
    assert (result.k, result.missed, result.cancers) == (20, 8, 64)
    assert tuning.cancer_trial(every_feature=True).validation.mean().max() > validated.max()


def run_notebook(solved, change=("", "")):
    document = nbformat.reads(exercise(solved).decode(), as_version=4)
    nbformat.validate(document)
    names = {}
    for cell in document.cells:
        if cell.cell_type == "code":
            exec(cell.source.replace(*change), names)
    return names


def test_the_starter_runs_and_leaves_every_task_to_do(capsys):
    run_notebook(solved=False)
    assert capsys.readouterr().out.count("still to do") == len(TASKS) == 5


def test_the_solution_passes_its_checks_and_agrees_with_the_heat_map(capsys):
    names = run_notebook(solved=True)
    assert capsys.readouterr().out.count("is done") == len(TASKS)
    assert names["search"].best_params_ == {"n_neighbors": 9, "p": 2, "weights": "uniform"}
    trials = tuning.iris_grid(tuning.SPLIT)
    assert names["test_score"] == trials[0].testing.mean()[tuning.IRIS_GRID_KS.index(9)]
    for trial in trials:
        column = names["table"][
            trial.rules.p, ("uniform", "distance")[trial.rules.weight_power > 0]
        ]
        untied = ~trial.validation.distance_tie.any(axis=1)
        assert column[untied].tolist() == pytest.approx(trial.validation.mean()[untied])


@pytest.mark.parametrize(
    ("change", "hint"),
    [
        ((" stratify=y,", ""), "stratify"),
        ((".fit(X_train, y_train)", ".fit(X, y)"), "training rows"),
    ],
)
def test_the_exercises_checks_catch_a_slip(change, hint):
    with pytest.raises(AssertionError, match=hint):
        run_notebook(solved=True, change=change)
