import numpy as np
import pandas as pd
import pytest

from datasets.builtin import REAL
from knn_core import Rules
from knn_lab.lab.compute import scoring
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.plan import Plan, Role
from knn_lab.lab.compute.problem import problem_for

ROWS = np.arange(150)
SHUFFLED = np.random.default_rng(1).permutation(150)

ONLY_CODE = [(name, Role.OUT) for name in ("size", "mass", "noise", "site")]
NO_FEATURES = {
    "n": (ROWS + 1, "numbers the rows"),
    "Unnamed: 0": (SHUFFLED, "numbers the rows"),
    "PatientID": (SHUFFLED // 3 * 17, "same subject"),
    "store_id": (SHUFFLED // 50, "ID"),
    "customerid": (SHUFFLED * 977, "ID"),
    "account": (15_000_000 + SHUFFLED * 977, "ID"),
    "comment": ([f"seen by visitor {i}" for i in SHUFFLED], "free text"),
    "country": (["Peru"] * 150, "one value"),
    "iso": ([f"2024-03-{i % 9 + 1:02}" for i in ROWS], "dates"),
    "dotted": ([f"{i % 9 + 1}.3.2024" for i in ROWS], "dates"),
    "spelled": ([f"Mar {i % 9 + 1}, 2024" for i in ROWS], "dates"),
    "code": (ROWS % 3 * 10, "gives away"),
    "variant": ([f"v{i % 9}" for i in ROWS], "gives away"),
}


@pytest.mark.parametrize("name", NO_FEATURES)
def test_a_column_that_is_no_feature_is_left_out_with_its_reason(table, problem_of, name):
    values, reason = NO_FEATURES[name]
    problem = problem_of(table.assign(**{name: values}), "kind")
    assert list(problem.left_out) == [name]
    assert reason in problem.left_out[name]


def test_features_that_are_just_very_good_stay(table, problem_of):
    table["perfect"] = ROWS % 3 + SHUFFLED / 200
    table["count"] = ROWS % 3 * 6 + SHUFFLED % 4
    table["amount_paid"] = 100 + SHUFFLED * 37
    table["odor"] = ["b", *np.array(["a", "b", "c"])[ROWS[1:] % 3]]
    table["salary"] = 20_000 + SHUFFLED * 613
    problem = problem_of(table, "kind")
    assert problem.left_out == {}
    assert "“perfect” separates the classes" in problem.notes[0]


def test_a_numeric_target_in_other_words_is_left_out(table, problem_of):
    mass = table["mass"]
    table = table.assign(
        pounds=(mass * 2.2046).round(1),
        log=np.log(mass + 5000),
        band=np.where(mass > 400, "heavy", "light"),
        close=mass + SHUFFLED,
    )
    assert list(problem_of(table, "mass").left_out) == ["pounds", "log", "band"]


def test_an_unnamed_first_column_of_long_repeating_numbers_is_an_id(table, problem_of):
    table.insert(0, "column 1", 100_000 + np.minimum(SHUFFLED, 140) * 7919)
    assert list(problem_of(table).left_out) == ["column 1"]


def test_a_left_out_column_can_be_put_back(table, study_of):
    study = study_of(
        table.assign(code=ROWS % 3), "kind", roles=(("code", Role.CATEGORY), *ONLY_CODE)
    )
    assert scoring.class_scores(study).accuracy == 1
    assert "put back by you, though it gives away" in study.problem.notes[0]


@pytest.mark.parametrize(
    ("names", "target"),
    [
        (["size", "mass", "site", "kind"], "kind"),
        (["kind", "size", "mass"], "kind"),
        (["Species", "site", "size"], "Species"),
        (["tree_label", "kind", "size", "mass"], "kind"),
        (["site", "kind", "size", "mass"], "mass"),
        (["default", "site", "size", "mass"], "default"),
        (["default", "size", "mass", "kind"], "kind"),
        (["Class", "site", "size", "Survived"], "Survived"),
        (["sex", "size", "mass"], "mass"),
        (["kind", "size", "mass", "rings"], "rings"),
    ],
)
def test_the_target_is_suggested_by_name_then_by_place(table, problem_of, names, target):
    yes, rings = np.where(SHUFFLED % 4, "no", "yes"), SHUFFLED % 25
    more = {"Species": table["kind"], "tree_label": ROWS % 3, "Class": SHUFFLED % 3, "rings": rings}
    problem = problem_of(table.assign(**more, default=yes, Survived=yes, sex=yes)[names])
    assert (problem.target, problem.regression) == (target, target in ("mass", "rings"))


@pytest.mark.parametrize("name", REAL)
def test_every_built_in_data_set_beats_its_baseline_untouched(study_of, name):
    study = study_of(REAL[name].table, REAL[name].target)
    assert (study.problem.left_out, study.problem.split) == ({}, "random")
    assert bool(study.problem.data.pixels) == (name == "digits")
    if name == "diabetes":
        assert scoring.regression_scores(study).rmse < 0.8 * scoring.baseline_scores(study).rmse
    else:
        scores = scoring.class_scores(study)
        assert scores.accuracy > 0.9 > scores.baseline


def test_missing_features_cost_no_rows_and_missing_targets_are_counted(table, study_of):
    table.loc[[4, 9], "kind"] = None
    study = study_of(table)
    assert sorted([*study.split.train, *study.split.test]) == sorted({*ROWS} - {4, 9})
    assert "2 rows without a value for “kind”" in study.problem.notes[0]


def test_copies_never_straddle_a_split_even_under_new_ids(table, study_of):
    doubled = pd.concat([table, table], ignore_index=True).assign(id=np.arange(300))
    split = study_of(doubled).split
    side = np.full(300, -1)
    for number, (_, asked) in enumerate(split.folds):
        side[split.train[asked]] = number
    assert (side[:150] == side[150:]).all()
    assert len(split.test) == (side == -1).sum() == 60


def test_selecting_among_pure_noise_scores_like_chance(study_of):
    noise = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 240))).add_prefix("x")
    study = study_of(noise.assign(label=np.arange(60) % 2), keep_best=10)
    assert study.points().shape[1] == 10
    assert study.search.scores.mean() < 0.6


def test_test_rows_influence_no_choice(table, study_of):
    before = study_of(table, keep_best=3)
    table.loc[before.split.test, ["size", "mass"]] *= -1000
    after = study_of(table, keep_best=3)
    assert (after.search.scores == before.search.scores).all()
    assert after.ranking.equals(before.ranking)


@pytest.mark.parametrize("rows", [5, 6, 9, 20])
@pytest.mark.parametrize("target", ["kind", "mass"])
def test_k_never_exceeds_the_smallest_training_fold(table, study_of, rows, target):
    study = study_of(table.head(rows), target, rules=Rules(k=40))
    smallest = min(len(known) for known, _ in study.split.folds)
    assert study.rules.k == study.search.ks[-1] == smallest


def test_a_class_with_one_row_stays_in_training_and_is_explained(table, study_of):
    table.loc[7, "kind"] = "okk"
    study = study_of(table)
    assert 7 in study.split.train
    assert any("Only one row is labeled “okk”" in note for note in study.notes)


@pytest.mark.parametrize(
    ("target", "regression", "cause"),
    [("same", False, "same value"), ("kind", True, "holds text"), ("mass", False, "must repeat")],
)
def test_an_impossible_target_is_explained(table, target, regression, cause):
    with pytest.raises(ValueError, match=cause):
        problem_for(Dataset(table.assign(same="oak")), Plan(target, regression))


def test_too_few_rows_and_no_features_are_explained(table, study_of):
    with pytest.raises(ValueError, match="only 4 different rows"):
        study_of(table.head(4), "kind")
    with pytest.raises(ValueError, match="No feature is left"):
        study_of(table, roles=tuple(ONLY_CODE))
