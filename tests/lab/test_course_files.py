"""Kinds of file on which careless defaults give a misleading score."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from knn_lab.lab import run_lab
from knn_lab.lab.compute.leaks import is_cut, separates
from knn_lab.lab.compute.plan import Role


@pytest.fixture
def rng():
    return np.random.default_rng(3)


def result(table, target=None, **saving):
    return run_lab(table.to_csv(index=False, **saving).encode(), "course.csv", target)


def noise(rng, rows, *names):
    return pd.DataFrame({name: rng.normal(50, 10, rows).round(2) for name in names})


def test_run_lab_imports_no_streamlit_or_plotly():
    code = (
        "import sys; from knn_lab.lab import run_lab; "
        "run_lab(b'x,y\\n' + b''.join(b'%d.5,%d\\n' % (i, i % 2) for i in range(20)), 'a.csv'); "
        "print({'streamlit', 'plotly'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_target_can_be_named_and_a_wrong_name_is_explained(table):
    assert result(table, "mass").target == "mass"
    with pytest.raises(ValueError, match="no column “weight”"):
        result(table, "weight")


WHO, TAKE = np.divmod(np.arange(360), 6)
SUBJECTS = {
    "bird_id": 900 + 7 * WHO,
    "subject#": WHO + 1,
    "patient_nbr": 7919 * WHO,
    "bird": 900 + 7 * WHO,
    "nickname": [f"{'abcdef'[who % 6]}{'klmnopqrst'[who // 6]}ie" for who in WHO],
    "name": [f"song_B{who:02}_{take + 1}" for who, take in zip(WHO, TAKE, strict=True)],
    "clip": [f"b{who}take{take}.wav" for who, take in zip(WHO, TAKE, strict=True)],
}


def recordings(rng):
    """Each bird has its own voice, which says nothing about its health."""
    table = noise(rng, 60, "pitch", "trill", "pace").iloc[WHO].reset_index(drop=True)
    return (table + rng.normal(0, 0.3, table.shape)).assign(
        health=rng.choice(["ill", "well"], 60)[WHO]
    )


@pytest.mark.parametrize("name", SUBJECTS)
def test_recordings_of_one_subject_stay_on_one_side(rng, name):
    table = recordings(rng)
    assert result(table).score > 0.95
    table.insert(0, name, SUBJECTS[name])
    found = result(table)
    assert (found.split, list(found.left_out)) == ("groups", [name])
    assert found.score < 0.75


@pytest.mark.parametrize("folds", [True, False])
def test_no_subject_straddles_a_fold(rng, study_of, folds):
    split = study_of(recordings(rng).assign(bird_id=WHO), "health", folds=folds).split
    assert not {*WHO[split.train]} & {*WHO[split.test]}
    assert len(split.folds) == (5 if folds else 1)
    for known, asked in split.folds:
        assert not {*WHO[split.train[known]]} & {*WHO[split.train[asked]]}


def test_an_ordinary_category_with_many_values_is_no_subject(rng):
    town = rng.integers(20, size=400)
    table = noise(rng, 400, "rooms", "garden").assign(town=[f"t{chr(97 + t)}" for t in town])
    found = result(table.assign(town_size=town * 40.5, sold=rng.choice(["yes", "no"], 400)))
    assert (found.split, found.left_out) == ("random", {})


DAYS = pd.date_range("2021-03-01", periods=240)
MONTHS = pd.date_range("1992-01-01", periods=240, freq="MS")
TIMES = {
    "iso": ("date", DAYS.strftime("%Y-%m-%d")),
    "day first": ("when", DAYS.strftime("%d/%m/%Y")),
    "month first": ("when", DAYS.strftime("%m/%d/%y")),
    "spelled": ("when", DAYS.strftime("%b %d, %Y")),
    "hourly": ("when", pd.date_range("2021-03-01", periods=240, freq="h").astype(str)),
    "monthly": ("when", pd.period_range("2001-01", periods=240, freq="M").astype(str)),
    "short month": ("when", MONTHS.strftime("%b-%y")),
    "month and year": ("when", MONTHS.strftime("%m/%Y")),
    "quarter first": ("when", [f"Q{at % 4 + 1} {1960 + at // 4}" for at in range(240)]),
    "quarter last": ("when", [f"{1960 + at // 4} Q{at % 4 + 1}" for at in range(240)]),
    "compact": ("when", DAYS.strftime("%Y%m%dT000000")),
    "seconds": ("time", 1_600_000_000 + 3600 * np.arange(240)),
    "digits": ("date", DAYS.strftime("%Y%m%d")),
    "day number": ("Date", 44_256 + np.arange(240)),
    "counted": ("day", np.arange(240) + 1),
}


@pytest.mark.parametrize("order", ["oldest first", "newest first", "shuffled"])
@pytest.mark.parametrize("spelling", TIMES)
def test_the_latest_rows_are_the_test_set_and_folds_run_forward(rng, study_of, spelling, order):
    name, when = TIMES[spelling]
    when = when.astype(int) if spelling == "digits" else when
    walks = pd.DataFrame(rng.normal(size=(240, 4)).cumsum(axis=0), columns=[*"abc", "close"])
    days = {"oldest first": np.arange(240), "newest first": np.arange(240)[::-1]}.get(
        order, rng.permutation(240)
    )
    study = study_of(walks.assign(**{name: when}).iloc[days].reset_index(drop=True), "close")
    assert study.problem.split == "time"
    assert days[study.split.test].tolist() == list(range(192, 240))
    for known, asked in study.split.folds:
        assert days[study.split.train[known]].max() < days[study.split.train[asked]].min()


def test_rows_of_one_date_are_never_parted(rng, study_of):
    day = np.arange(210) // 7
    table = noise(rng, 210, "a", "sales").assign(date=DAYS[day].astype(str))
    split = study_of(table, "sales").split
    assert day[split.train].max() < day[split.test].min()


def test_dates_that_have_no_bearing_are_only_left_out(rng, table):
    found = result(table.assign(born=rng.permutation(DAYS[:150].astype(str))), "kind")
    assert (found.split, found.left_out) == ("random", {"born": "holds dates"})


@pytest.mark.parametrize("seed", range(4))
def test_rows_that_repeat_for_lack_of_combinations_are_separate_cases(rng, study_of, seed):
    table = pd.DataFrame(
        {
            name: rng.choice([*values], 400)
            for name, values in {"deck": "abc", "sex": "fm", "age": "xy"}.items()
        }
    )
    saved = (table["sex"] == "f") ^ (rng.random(400) < 0.1)
    study = study_of(table.assign(saved=np.where(saved, "yes", "no")), seed=seed)
    assert len(study.truth) == 80
    assert np.mean(study.truth == study.predicted) > 0.8
    assert not study.notes


@pytest.mark.parametrize(
    "cut",
    [
        lambda x: x > 50,
        lambda x: x > 64,
        lambda x: np.digitize(x, [44, 58]),
        lambda x: x.round() >= 55,
    ],
)
@pytest.mark.parametrize("digits", [0, 2])
def test_a_column_that_the_class_is_cut_from_is_left_out(rng, cut, digits):
    table = noise(rng, 200, "wind", "change")
    found = result(table.assign(label=cut(table["change"])).round({"change": digits}))
    assert list(found.left_out) == ["change"]


@pytest.mark.parametrize("species", [(0, 1), (0, 2), (0, 1, 2)])
def test_petals_that_leave_a_gap_stay(species):
    table = load_iris(as_frame=True).frame
    assert result(table[table["target"].isin(species)]).left_out == {}


@pytest.mark.parametrize(
    "formula",
    [
        lambda a, b: a + b,
        lambda a, b: a - b,
        lambda a, b: (a * b).round(),
        lambda a, b: (a / b).round(3),
        lambda a, b: ((a + b) / 2).round(1),
        lambda a, b: (a + b).mask(a.index == 9, 0),
    ],
)
def test_the_parts_of_a_sum_or_a_product_are_left_out(rng, formula):
    table = noise(rng, 150, "sun", "members", "guests")
    found = result(table.assign(riders=formula(table["members"], table["guests"])))
    assert (list(found.left_out), found.features) == (["members", "guests"], ("sun",))


def test_a_sum_with_noise_in_it_is_fair_to_predict(rng):
    table = noise(rng, 150, "sun", "members", "guests")
    assert not result(
        table.assign(y=table["members"] + table["guests"] + rng.normal(size=150))
    ).left_out


KEPT = np.sort(np.random.default_rng(0).choice(500, 120, replace=False))
COUNTERS = {
    "Unnamed: 0": KEPT,
    "n": KEPT,
    "sown": 43_000 + KEPT // 4,
    "visit date": DAYS[KEPT // 3].astype(str),
    "sample": np.concatenate([np.arange(size) + 1 for size in (20, 40, 60)]),
}


@pytest.mark.parametrize("name", COUNTERS)
def test_whatever_counts_the_rows_of_a_sorted_file_is_left_out(rng, name):
    table = noise(rng, 120, "width", "depth").assign(**{name: COUNTERS[name]})
    found = result(table.assign(species=np.repeat(["ash", "elm", "oak"], (20, 40, 60))))
    assert (list(found.left_out), found.split) == ([name], "random")
    assert found.score < 0.7


def test_measurements_stay_though_they_are_sorted_or_go_round(rng):
    table = noise(rng, 240, "x").assign(
        years=np.sort(rng.integers(18, 80, 240)),
        income=np.sort(rng.integers(20_000, 150_000, 240)),
        hour=np.arange(240) % 24,
    )
    assert result(table.assign(label=rng.integers(2, size=240))).left_out == {}


def test_the_last_feature_is_never_left_out():
    ranks = pd.DataFrame({"title": [*"abcdefghij"], "level": np.arange(10) + 1})
    assert result(ranks.assign(pay=ranks["level"] ** 3 + 40)).features == ("level",)


def test_a_first_column_of_classes_is_the_target_only_if_the_rest_predicts_it(rng):
    wine = load_wine(as_frame=True).frame
    assert result(wine[["target", *wine.columns[:-1]]], header=False).target == "column 1"
    shells = noise(rng, 90, "sex", "a", "b").assign(sex=rng.choice([*"FIM"], 90))
    assert result(shells.assign(rings=rng.integers(1, 29, 90)), header=False).target == "column 4"


@pytest.mark.parametrize("value", [0, -999, 9999, -200])
def test_a_stand_in_is_pointed_out_and_can_be_made_missing(rng, table, study_of, value):
    table = table.assign(pulse=rng.normal(75, 9, 150).round(), children=rng.poisson(5, 150))
    table.loc[:7, "pulse"] = value
    [note] = [note for note in result(table, "kind").notes if "may mean missing" in note]
    assert f"In “pulse”, {value} " in note
    assert study_of(table, "kind", gaps=("pulse",)).problem.table["pulse"].isna().sum() == 8


@pytest.mark.parametrize("name", ["ZIP Code", "zipcode", "postal_code"])
def test_a_postal_code_is_a_category(rng, table, problem_of, name):
    problem = problem_of(table.assign(**{name: 90_000 + 13 * rng.integers(40, size=150)}), "kind")
    assert problem.uses[name].role == Role.CATEGORY


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("label_first", [True, False])
def test_rows_of_pixels_open_with_their_label(header, label_first):
    digits = load_digits()
    images = np.kron(digits.images[:200], np.ones((3, 3), int)).reshape(200, -1).astype(int) * 15
    table = pd.DataFrame(images).add_prefix("p")
    table.insert(0 if label_first else 576, "shown", digits.target[:200])
    found = result(table, header=header)
    assert found.target == ("shown" if header else f"column {1 if label_first else 577}")
    assert (len(found.features), found.score > 0.9) == (576, True)


def test_the_target_and_categories_that_a_file_declares_are_used():
    rows = "".join(f"{i % 2}\t{i * 7 % 5}\t{i}.5\t{i * 3 % 11}\n" for i in range(30))
    found = run_lab(f"a\tb\tc\tprice\nd\td\tc\tc\nclass\t\t\tignore\n{rows}".encode(), "x.tab")
    assert (found.target, found.features, found.rows) == ("a", ("b", "c"), 30)


def test_a_small_table_tells_a_strong_feature_from_a_cut(rng):
    labels, tables = np.arange(40.0) % 2, rng.normal(size=(200, 40))
    strong = [each for each in tables + 4 * labels if separates(each, labels)]
    assert len(strong) > 100
    assert np.mean([is_cut(each, labels) for each in strong]) < 0.12
    assert np.mean([is_cut(each, 1.0 * (each > 0)) for each in tables]) > 0.95


def test_a_sorted_year_is_time_only_beside_a_month(rng):
    table = noise(rng, 240, "rain", "sales").assign(year=MONTHS.year)
    assert result(table, "sales").split == "random"
    assert result(table.assign(month=MONTHS.month), "sales").split == "time"


def test_sorted_dates_in_eight_digits_need_no_telling_name(rng):
    table = noise(rng, 240, "rain", "sales").assign(on=DAYS.strftime("%Y%m%d"))
    assert result(table, "sales").split == "time"


def test_a_few_numbered_subjects_are_kept_apart(rng):
    assert result(recordings(rng).assign(user=WHO % 8), "health").split == "groups"


def test_rounded_parts_that_miss_their_total_by_a_cent_are_left_out(rng):
    parts = pd.DataFrame(rng.uniform(0, 2, (200, 4)), columns=[*"nesw"])
    table = noise(rng, 200, "rating").join(parts).assign(total=parts.sum(axis=1))
    assert result(table.round(2)).features == ("rating",)


def test_a_last_column_that_cuts_the_named_target_in_two_is_the_target(rng):
    table = noise(rng, 150, "acid", "sugar").assign(quality=rng.integers(3, 9, 150))
    found = result(table.assign(good=(table["quality"] > 6).astype(int)))
    assert (found.target, list(found.left_out)) == ("good", ["quality"])


def test_a_first_category_is_not_the_target_of_a_table_of_amounts(rng):
    table = noise(rng, 90, "region", "spent", "gain").assign(region=rng.choice([*"nsw"], 90))
    assert result(table).target == "gain"
    told_apart = table.assign(spent=table["spent"] + 90 * (table["region"] == "n"))
    assert result(told_apart).target == "region"
    assert result(told_apart.rename(columns={"gain": "net sales"})).target == "net sales"


def test_share_prices_are_about_the_close(rng):
    assert result(noise(rng, 60, "Open", "Close", "Volume")).target == "Close"


def test_a_zero_that_most_rows_hold_is_a_real_amount(rng, table):
    found = result(table.assign(debt=rng.integers(90, 600, 150) * (rng.random(150) < 0.3)), "kind")
    assert not [note for note in found.notes if "may mean missing" in note]


def test_an_unlabeled_row_of_rounded_means_is_skipped(rng):
    table = pd.DataFrame(rng.integers(1, 90, (61, 3)), columns=["ads", "staff", "sales"])
    assert result(pd.concat([table, table.mean().round(2).to_frame().T])).rows == 61
