import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import make_classification
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.validation import DATA, compare
from knn_core import Rules
from knn_lab.scoring.validation import best_k, cross_validate, stratified_folds

X, CODES = make_classification(120, 5, n_informative=3, n_classes=3, flip_y=0.2, random_state=0)
Y = np.array(["ash", "elm", "oak"])[CODES]


@pytest.mark.parametrize("measure", ["precision", "recall", "f1"])
def test_a_class_is_scored_as_by_scikit_learn(measure):
    scorer = metrics.make_scorer(
        getattr(metrics, f"{measure}_score"), labels=["oak"], average="macro", zero_division=0
    )
    ks = [1, 4, 96]  # at the last, oak is never predicted in some folds
    found = cross_validate(X, Y, stratified_folds(Y), ks).scores(measure, "oak")
    expected = [cross_val_score(KNeighborsClassifier(k), X, Y, scoring=scorer) for k in ks]
    assert found == pytest.approx(np.array(expected))


def test_a_preparation_is_fitted_inside_each_fold():
    loud, folds = X * [1, 1000, 1, 1, 0.01], stratified_folds(Y, seed=3)
    fitted_on = []

    def z_score(points, labels):
        fitted_on.append(len(points))
        return StandardScaler().fit(points).transform

    found = cross_validate(loud, Y, folds, [7], Rules(p=1, weight_power=1), z_score)
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(7, p=1, weights="distance"))
    expected = cross_val_score(model, loud, Y, cv=folds)
    assert fitted_on == [96] * 5
    assert found.scores()[0] == pytest.approx(expected)
    assert found.scores("error")[0] == pytest.approx(1 - expected)
    assert found.standard_error() == pytest.approx([expected.std(ddof=1) / 5**0.5])


def test_abstaining_and_an_unseen_class_count_as_mistakes():
    points, labels = [[0], [2], [0.1], [1.9]], ["b", "c", "b", "a"]
    fold = np.array([0, 1]), np.array([2, 3])
    found = cross_validate(points, labels, [fold], [1, 2], Rules(vote_ties="abstain"))
    assert found.confusion[0, 0].tolist() == [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0]]
    assert found.mean().tolist() == [0.5, 0]
    assert found.best_ks() == found.best_ks("error") == [1]
    assert found.mistakes.tolist() == [[False, False, False, True], [False, False, True, True]]


def test_the_largest_of_equally_good_ks_is_the_best():
    assert best_k([1, 3, 5, 7], [0.2, 0.1 + 0.2, 0.3, 0.29]) == 5
    assert best_k([1, 2, 3], [-0.0, -0.0, -1e-15]) == 2


@pytest.mark.parametrize("name", DATA)
def test_scores_are_grid_searchs_where_no_tie_matters(name):
    found = compare(name, range(1, 51, 7), rounds=1)
    assert found.agreeing == found.untied > found.scores / 2
