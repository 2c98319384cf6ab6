"""Every claim of the three steps on choosing k that the course uses."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from knn_core import Rules, classify
from knn_lab.lessons.choosing_k import penguin_boards as boards
from knn_lab.lessons.choosing_k.compute import season
from knn_lab.lessons.choosing_k.compute.season import FOLD_KS, KS, PENGUINS
from knn_lab.lessons.choosing_k.penguin_steps import BLURRED, LOCK_IN, OVERFITTING, PILES
from tests.lessons.visits import opened, served

X, Y = PENGUINS.X, PENGUINS.y
TRAINING, VALIDATION, TEST = season.piles()


def addon(spec, module):
    [found] = (each.data for each in spec.addons if each.module == module)
    return found


def test_every_penguin_is_in_one_pile_and_the_test_pile_is_the_one_opened_later():
    assert sorted([*TRAINING, *VALIDATION, *TEST]) == [*range(200)]
    assert season.folded(season.SPLIT).test.tolist() == TEST.tolist()
    assert (TEST.sum(), VALIDATION.sum(), season.slips().sum()) == (3860, 4034, 1038)


def test_k_1_is_perfect_on_stored_penguins_and_not_on_others():
    [whole] = addon(boards.piles(opened(PILES, {"together": "1"})), "piles")["piles"]
    assert whole["score"] == "200 of 200 right"
    three = addon(boards.piles(opened(PILES)), "piles")["piles"]
    assert [pile["score"] for pile in three] == ["120 of 120 right", "36 of 40 right", "40 sealed"]
    assert [len(pile["crossed"]) for pile in three] == [0, 4, 0]
    assert "200 of 200" in PILES.takeaway(opened(PILES))
    model = KNeighborsClassifier(1).fit(X[TRAINING], Y[TRAINING])
    assert f"{model.score(X[VALIDATION], Y[VALIDATION]):.0%}" in PILES.takeaway(opened(PILES))


def test_no_score_is_sent_before_the_guess():
    [pile] = served(boards.piles, opened(PILES, revealed=False))["addons"][0]["data"]["piles"]
    assert pile["score"] == "Score: ?"


def test_both_error_curves_are_scikit_learns():
    y = season.mislabeled().y
    rows = addon(boards.overfitting(opened(OVERFITTING)), "figures")["rows"]
    for at, k in enumerate(KS):
        model = KNeighborsClassifier(k).fit(X[TRAINING], y[TRAINING])
        errors = [f"{1 - model.score(X[pile], y[pile]):.1%}" for pile in (TRAINING, VALIDATION)]
        assert [row["texts"][at] for row in rows] == errors


def test_exactly_the_circled_penguins_are_mislabeled_and_each_gets_a_patch_at_k_1():
    y, slips = season.mislabeled().y, season.slips()
    assert np.flatnonzero(y != Y).tolist() == sorted(slips)
    assert (classify(X[TRAINING], y[TRAINING], X[slips] + 0.01, Rules(k=1)) == y[slips]).all()


def test_larger_ks_overrule_most_slips_and_the_largest_names_only_the_commonest_species():
    y, slips = season.mislabeled().y, season.slips()
    for k in KS[1:]:
        assert (classify(X[TRAINING], y[TRAINING], X[slips], Rules(k=k)) != y[slips]).mean() > 0.5
    everywhere = classify(X[TRAINING], y[TRAINING], X, Rules(k=KS[-1]))
    assert set(everywhere) == {np.bincount(Y).argmax()}


@pytest.mark.parametrize("k", KS)
def test_the_hint_on_overfitting_is_true_at_every_k(k):
    page, found = opened(OVERFITTING, {"k": str(k)}), season.validated(season.mislabeled()).testing
    crossed = addon(boards.overfitting(page), "judged")["crossed"]
    fewest, hint = min(map(len, crossed.values())), OVERFITTING.goal.hint(page)
    assert OVERFITTING.goal.met(page) == (len(crossed[k]) == fewest)
    if k == 1 or k >= BLURRED:
        assert ("[[overfitting]]" if k == 1 else "[[underfitting]]") in hint
        assert len(crossed[k]) >= 3 * fewest
    elif len(crossed[k]) > fewest:
        assert f"{len(crossed[k])} of the 40" in hint
        assert ("larger" in hint) == (k < min(found.best_ks()))
    assert (found.mean("recall", 1)[KS.index(k)] < 0.5) == (k >= BLURRED)


@pytest.mark.parametrize("k", FOLD_KS)
def test_the_folds_and_the_test_result_are_scikit_learns_at_every_k(k):
    train, model = season.folded(season.SPLIT).train, KNeighborsClassifier(k)
    sealed, scored = (opened(LOCK_IN, {"k": str(k), "scored": flag}) for flag in "01")
    assert f"{cross_val_score(model, X[train], Y[train]).mean():.1%}" in LOCK_IN.goal.hint(sealed)
    counts = confusion_matrix(Y[TEST], model.fit(X[train], Y[train]).predict(X[TEST]))
    assert (boards.confusion(scored) == counts).all()
    assert f"{counts.trace()} of the 40" in LOCK_IN.takeaway(scored)
    assert f"{counts[1, 1]} of the 8 Chinstraps" in LOCK_IN.explanation(scored)
    assert ("favored" in LOCK_IN.explanation(scored)) == ("Another" in LOCK_IN.goal.hint(sealed))


def test_show_me_locks_in_the_largest_of_the_best_ks():
    assert season.folded(season.SPLIT).validation.best_ks() == [3, 5, 7, 9, 11]
    assert LOCK_IN.proof(opened(LOCK_IN)) == {"k": 11, "scored": True}
    assert "5 values of k tie" in LOCK_IN.goal.hint(opened(LOCK_IN, {"k": "3"}))
    result = addon(boards.unsealed(opened(LOCK_IN, {"k": "11", "scored": "1"})), "test_set")
    assert ("Tied for best", "k = 3, 5, 7, 9, 11") in result["opened"]["scores"]


def test_the_sealed_board_holds_no_test_penguin():
    spec = boards.sealed(opened(LOCK_IN))
    shown = [*spec.panels[0].model.points.X.tolist(), *addon(spec, "judged")["X"].tolist()]
    assert sorted(shown) == sorted(X[[*TRAINING, *VALIDATION]].tolist())
