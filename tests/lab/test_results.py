import csv
import io
from dataclasses import replace

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline

from knn_core import Rules
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.cases import examine, typical_row, worst_first
from knn_lab.lab.compute.export import predictions_csv
from knn_lab.lab.compute.notebook import notebook
from knn_lab.lab.compute.plan import Role
from knn_lab.lab.compute.plane import as_points, plane
from knn_lab.lab.compute.search import search
from knn_lab.lab.compute.study import run
from knn_lab.scenes.model import SCALERS

NASTY = ["=1+1", "![x](y)", "<b>", '\'"""\\', "@a;=b"]


def run_notebook(study):
    document = nbformat.reads(notebook(study).decode(), as_version=4)
    nbformat.validate(document)
    names = {}
    for cell in document.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names, " ".join(cell.source for cell in document.cells if cell.cell_type == "markdown")


@pytest.fixture
def nasty(table):
    table["kind"] = table["kind"].map(dict(zip(["ash", "elm", "oak"], NASTY[::2], strict=True)))
    return table.set_axis(NASTY, axis=1)


@pytest.mark.parametrize("stratified", [True, False])
def test_the_split_is_scikit_learns(table, study_of, stratified):
    split = study_of(table, test_share=0.3, seed=4, stratified=stratified).split
    train, held_out = train_test_split(
        table.index, test_size=0.3, random_state=4, stratify=table["kind"] if stratified else None
    )
    assert (split.train.tolist(), split.test.tolist()) == (list(train), list(held_out))


@pytest.mark.parametrize(
    ("target", "model", "folds", "measure"),
    [
        ("kind", KNeighborsClassifier, StratifiedKFold, "accuracy"),
        ("mass", KNeighborsRegressor, KFold, "neg_root_mean_squared_error"),
    ],
)
def test_the_search_scores_as_grid_search_does(table, study_of, target, model, folds, measure):
    study = study_of(table, target)
    grid = {
        "knn__n_neighbors": [1, 8, 50],
        "knn__p": [1, 2],
        "knn__weights": ["uniform", "distance"],
    }
    pipeline = make_pipeline(study.recipe.pipeline())
    pipeline.steps.append(("knn", model()))
    oracle = GridSearchCV(
        pipeline, grid, scoring=measure, cv=folds(5, shuffle=True, random_state=42)
    )
    results = oracle.fit(study.recipe.rows(study.split.train), study.known).cv_results_
    for tried, score in zip(results["params"], results["mean_test_score"], strict=True):
        rules = Rules(
            tried["knn__n_neighbors"], tried["knn__p"], int(tried["knn__weights"] != "uniform")
        )
        assert study.search.score(rules) == pytest.approx(abs(score))
    means = study.search.scores.mean(axis=-1)
    best = means.max() if target == "kind" else means.min()
    assert study.search.score(study.rules) == pytest.approx(best)


def test_class_scores_match_scikit_learn(table, study_of):
    study = study_of(table)
    scores = scoring.class_scores(study)
    report = classification_report(study.truth, study.predicted, output_dict=True)
    assert (scores.confusion == confusion_matrix(study.truth, study.predicted)).all()
    assert np.transpose([scores.precision, scores.recall, scores.f1]) == pytest.approx(
        np.array([list(report[code].values())[:3] for code in "012"])
    )
    assert (scores.accuracy, scores.baseline) == (report["accuracy"], pytest.approx(1 / 3))


def test_at_k_2_every_split_vote_counts_as_a_tie(table, study_of):
    study = study_of(table, rules=Rules(k=2))
    neighbors = [examine(study, table.iloc[[row]]).neighbors for row in study.split.test]
    assert study.tied.tolist() == [table["kind"][pair].nunique() == 2 for pair in neighbors]
    assert study.tied.any()


def test_changing_only_k_reuses_the_search(table, study_of):
    first = study_of(table)
    by_hand = replace(first.plan, rules=Rules(k=3))
    assert run(first.problem.data, by_hand, earlier=first).search is first.search
    assert (
        run(first.problem.data, replace(by_hand, seed=1), earlier=first).search is not first.search
    )


def test_samples_are_announced_and_progress_rises_to_one(table, study_of, monkeypatch):
    whole, reports = study_of(table), []
    monkeypatch.setattr("knn_lab.lab.compute.study.MAX_COORDINATES", 100 * whole.recipe.width)
    monkeypatch.setattr(
        "knn_lab.lab.compute.study.search", lambda *given: search(*given, scored_per_fold=10)
    )
    notes = " ".join(run(whole.problem.data, whole.plan, None, reports.append).notes)
    assert "sample of 100 of the 150 rows" in notes
    assert "sample of 50 of the 80 validation rows" in notes
    assert np.diff(reports).min() > -1e-9
    assert reports[-1] == pytest.approx(1)


@pytest.mark.parametrize("target", ["kind", "mass"])
def test_a_case_agrees_with_the_score_and_the_worst_comes_first(table, study_of, target):
    study = study_of(table, target, keep_best=4)
    at = worst_first(study)[0]
    case = examine(study, table.iloc[[study.split.test[at]]])
    assert case.value == pytest.approx(study.predicted[at]) != study.truth[at]
    assert set(case.neighbors) <= set(study.split.train)


@pytest.mark.parametrize(
    ("p", "shares"), [(2, [9 / 27, 16 / 27, 2 / 27]), (1, [3 / 9, 4 / 9, 2 / 9])]
)
def test_each_features_share_of_the_distance(study_of, p, shares):
    far = np.arange(20) * 100.5
    table = pd.DataFrame({"x": far, "y": far, "c": ["a", "b"] * 10, "label": [0, 0, 1, 1] * 5})
    study = study_of(table, scaler="none", rules=Rules(k=1, p=p))
    x, y, c, _ = table.iloc[study.split.train[0]]
    case = examine(study, pd.DataFrame({"x": [x + 3], "y": [y - 4], "c": ["ab".replace(c, "")]}))
    assert case.shares.iloc[0].tolist() == pytest.approx(shares)


def test_a_new_case_may_have_gaps_and_unseen_categories(table, study_of):
    study = study_of(
        table.assign(floor=np.arange(150) % 40), "kind", roles=(("floor", Role.CATEGORY),)
    )
    typical = typical_row(study).assign(site="moon")
    gap = examine(study, typical.assign(size=None))
    assert gap.neighbors.tolist() == examine(study, typical).neighbors.tolist()
    assert gap.filled == {"size": study.problem.table["size"][study.split.train].median()}
    assert sorted(gap.shares) == sorted(study.problem.features)


@pytest.mark.parametrize("scaler", SCALERS)
def test_the_plane_is_stretched_as_the_study_is(study_of, scaler):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(0, (1, 500), (40, 2)), columns=["a", "b"])
    study = study_of(table.assign(label=["x", "y"] * 20), scaler=scaler)
    seen = plane(study, ("a", "b"), 40)
    assert np.ptp(seen.X * seen.stretch, axis=0) == pytest.approx(np.ptp(study.points(), axis=0))


def test_the_plane_holds_training_rows_and_at_most_ten_classes(table, study_of):
    study = study_of(table.assign(label=[f"c{i % 15}" for i in range(150)]))
    seen = plane(study, ("size", "site"), 50)
    assert set(seen.rows) <= set(study.split.train)
    assert seen.X[:, 0].tolist() == table["size"][seen.rows].tolist()
    assert len(as_points(study, seen).classes) <= 10
    assert "random sample" in " ".join(seen.notes)


@pytest.mark.parametrize("target", [NASTY[4], NASTY[1]])
@pytest.mark.parametrize("choices", [{}, {"scaler": "none"}, {"scaler": "robust", "keep_best": 5}])
def test_the_notebook_runs_and_gets_the_labs_scores(nasty, study_of, target, choices):
    study = study_of(nasty.dropna() if "keep_best" in choices else nasty, target, **choices)
    names, prose = run_notebook(study)
    regression = study.problem.regression
    score = (
        scoring.regression_scores(study).rmse
        if regression
        else scoring.class_scores(study).accuracy
    )
    assert names["score"] == pytest.approx(score)
    assert names["validated"] == pytest.approx(study.validated_score)
    assert "No test prediction rests on a distance tie" in prose
    assert not any(text in prose for text in NASTY)


@pytest.mark.parametrize(
    ("choices", "splitter"),
    [
        ({"roles": (("who", Role.GROUP),)}, "StratifiedGroupKFold(5"),
        ({"roles": (("who", Role.GROUP),), "stratified": False}, " GroupKFold(5"),
        ({"roles": (("who", Role.TIME),)}, "TimeSeriesSplit(5"),
        ({"folds": False}, "PredefinedSplit"),
        ({"cutoff": 20, "positive": 0, "rules": Rules(k=5)}, "PredefinedSplit"),
        ({"cutoff": 30, "positive": 1, "rules": Rules(k=9, weight_power=1)}, "PredefinedSplit"),
    ],
)
def test_the_notebook_follows_the_split_and_the_cutoff(table, study_of, choices, splitter):
    table = table.assign(who=np.random.default_rng(0).integers(40, size=150))
    study = study_of(table.replace("elm", "ash"), "kind", **choices)
    names, _ = run_notebook(study)
    assert splitter in notebook(study).decode()
    assert names["predicted"].tolist() == study.problem.as_target(study.predicted).tolist()
    assert names["validated"] == pytest.approx(study.validated_score)


def test_a_cases_vote_is_given_for_each_class(table, study_of):
    study = study_of(table, rules=Rules(k=15, weight_power=1))
    case = examine(study, table.iloc[[study.split.test[0]]])
    labels = study.problem.y[case.neighbors]
    assert next(iter(case.by_class)) == case.value
    assert {*case.by_class} == {*labels}
    for code, (count, share) in case.by_class.items():
        assert count == (labels == code).sum()
        assert share == pytest.approx(case.votes[labels == code].sum())


def test_the_notebook_warns_where_distance_ties_matter(table, study_of):
    study = study_of(table[["site", "kind"]], rules=Rules(k=3))
    assert f"could change {study.on_test.distance_tie.sum()} test" in run_notebook(study)[1]


def test_downloaded_predictions_hold_no_formula(nasty, study_of):
    study = study_of(nasty.assign(predicted=-1.5), NASTY[4])
    text = predictions_csv(study).decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text))
    assert (header[1], header[3], header[-1]) == ("predicted*", "'=1+1", "predicted")
    assert [int(row[0]) - 1 for row in rows] == sorted(study.split.test)
    assert {row[1] for row in rows} == {"'=1+1", "<b>", "'@a;'=b"}
    assert {row[-1] for row in rows} == {"-1.5"}
    assert np.mean([row[1] == row[-2] for row in rows]) == scoring.class_scores(study).accuracy
