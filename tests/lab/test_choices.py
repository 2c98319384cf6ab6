"""Second files, the cutoff, looks at the test set, the report, and links."""

from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from knn_core import Rules
from knn_lab.lab.compute import looks, summary
from knn_lab.lab.compute.cutoff import CUTOFFS, decide, in_half_percents
from knn_lab.lab.compute.dataset import Dataset
from knn_lab.lab.compute.export import predictions_for
from knn_lab.lab.compute.matching import typed_number
from knn_lab.lab.compute.plan import Plan, Role
from knn_lab.lab.compute.report import report
from knn_lab.lab.compute.study import run
from knn_lab.lab.settings import SETTINGS, plan_of
from knn_lab.lab.widgets import spoken
from knn_lab.scenes.settings import read_link


@pytest.fixture
def loans():
    rng = np.random.default_rng(0)
    taken = rng.random(500) < 0.1
    table = pd.DataFrame(rng.normal(taken[:, None] * 1.3, 1, (500, 2)), columns=["pay", "debt"])
    return table.assign(loan=np.where(taken, "accepted", "declined"))


def test_a_test_file_is_the_whole_test_set_however_it_spells_things(table, study_of):
    train, test = table[:110], table[110:].reset_index(drop=True)
    plain = study_of(train, test_file=test)
    assert (len(plain.split.train), len(plain.truth)) == (110, 40)
    respelled = test.assign(kind=test["kind"].str.upper() + ".").rename(columns=str.title)
    unnamed = test.set_axis([f"column {at + 1}" for at in range(5)], axis=1)
    for other in (respelled.iloc[:, ::-1], unnamed):
        study = study_of(train, test_file=other)
        assert (study.truth == plain.truth).all()
        assert (study.predicted == plain.predicted).all()


def test_a_test_file_that_repeats_training_rows_is_pointed_out(table, study_of):
    notes = " ".join(study_of(table, test_file=table[:30]).notes)
    assert "30 rows with the same values as a training row" in notes


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table: table.drop(columns="kind"), "no values for “kind”"),
        (lambda table: table.assign(mass="heavy"), "text such as “heavy” in “mass”"),
    ],
)
def test_a_test_file_that_does_not_fit_is_explained(table, study_of, change, cause):
    with pytest.raises(ValueError, match=cause):
        study_of(table, test_file=change(table))


def test_new_cases_are_predicted_as_test_rows_are(loans, study_of):
    study = study_of(loans, cutoff=25)
    cases = loans.iloc[study.split.test].drop(columns="loan").assign(note="mine")
    found = predictions_for(study, cases)
    assert found["predicted"].tolist() == study.problem.as_target(study.predicted).tolist()
    assert ((found["share of the vote for accepted"] > 0.25) == (study.predicted == 0)).all()
    assert set(found["note"]) == {"mine"}


def test_a_validation_set_is_as_large_as_the_test_set(table, study_of):
    split = study_of(table, folds=False).split
    [(known, asked)] = split.folds
    assert (len(known), len(asked), len(split.test)) == (90, 30, 30)


@pytest.mark.parametrize("positive", [0, 1])
def test_each_cutoffs_counts_are_scikit_learns_on_validation_rows(loans, study_of, positive):
    study = study_of(loans, rules=Rules(k=10), positive=positive)
    model = make_pipeline(study.recipe.pipeline(), KNeighborsClassifier(10))
    X, found = study.recipe.rows(study.split.train), study.tradeoff
    shares = cross_val_predict(model, X, study.known, cv=study.split.folds, method="predict_proba")
    for cutoff in (5, 30, 50, 85):
        flagged = shares[:, positive] > cutoff / 100 + 1e-9
        if cutoff == 50:
            flagged = shares.argmax(axis=1) == positive
        counts = [found.cleared, found.false_alarms, found.missed, found.found]
        expected = confusion_matrix(study.known == positive, flagged).ravel()
        assert [each[cutoff - 1] for each in counts] == expected.tolist()


@pytest.mark.parametrize("positive", [0, 1])
def test_a_share_kept_in_a_byte_is_on_the_same_side_of_every_cutoff(positive):
    counted = [votes / k for k in range(1, 51) for votes in range(k + 1)]
    shares = np.array([*counted, *np.random.RandomState(0).rand(2000)], np.float32)
    kept = in_half_percents(shares) / 200
    for cutoff in CUTOFFS:
        assert (decide(kept, positive, cutoff) == decide(shares, positive, cutoff)).all()


def test_dear_misses_lower_the_cheapest_cutoff(loans, study_of):
    found = study_of(loans, rules=Rules(k=15)).tradeoff
    cutoff = found.cheapest(10, 1)
    assert cutoff < found.cheapest(1, 1)
    assert found.cost(10, 1)[cutoff - 1] == (10 * found.missed + found.false_alarms).min()


def test_a_rare_class_leads_the_verdict(loans, study_of):
    study = study_of(loans)
    actual = study.truth == 0
    found = (study.predicted[actual] == 0).sum()
    lead = f"KNN finds {found} of the {actual.sum()} test rows labeled “accepted”"
    assert summary.verdict(study).startswith(lead)


def test_only_a_real_change_is_a_second_look(table):
    data, taken = Dataset(table), []
    best = run(data, Plan()).rules
    same = [Plan(), Plan("kind", scaler="zscore", test_share=0.2), Plan(rules=best)]
    changed = [Plan(seed=1), Plan(roles=(("noise", Role.OUT),)), Plan(rules=replace(best, k=1))]
    numbers = []
    for plan in [*same, *changed, Plan()]:
        taken, look = looks.with_look(taken, run(data, plan))
        numbers.append(look.number)
    assert numbers == [1, 1, 1, 2, 3, 4, 1]
    assert "4 times" in looks.caution(taken)
    assert looks.caution(taken).endswith(f"{taken[0].tested}.")


def test_stored_looks_keep_their_format(table, study_of):
    stored = [[1, "2b6a0c1d", "k = 5", "90.0%", "80.0%"], "damaged", [2, None]]
    [first] = looks.from_stored(stored)
    assert (first.name, first.tested) == ("First look", "80.0%")
    assert looks.to_stored([first]) == stored[:1]
    taken, _ = looks.with_look([], study_of(table, rules=Rules(k=5)))
    assert taken[0].choices == "1ff47c47"


def test_the_report_has_every_part_and_keeps_text_as_text(table, study_of):
    table = table.replace("ash", "<img src=x>").rename(columns={"size": "<script>"})
    study = study_of(table)
    page = report(study, "<b>.csv", looks.with_look([], study)[0]).decode()
    for part in (
        "150 rows read, 150 used",
        summary.settings(study),
        "First look",
        "<polyline",
        "Predicted",
    ):
        assert part in page
    assert not any(tag in page for tag in ("<img", "<script", "<b>."))


def test_a_link_spells_every_choice(table):
    link = (
        "target=4&task=classification&roles=2x.1c.99n&gaps=3&test=30&seed=7&stratified=0&copies=0"
        "&folds=0&scale=robust&keep=2&k=9&p=1&w=1&positive=0&cutoff=35"
    )
    values, notices = read_link(dict(parse_qsl(link)), SETTINGS)
    roles = ("mass", Role.OUT), ("size", Role.CATEGORY)
    assert not notices
    assert plan_of(values, Dataset(table)) == Plan(
        "site",
        False,
        roles,
        ("noise",),
        0.3,
        7,
        False,
        False,
        False,
        "robust",
        2,
        Rules(9, 1, 1),
        0,
        35,
    )
    assert plan_of(read_link({}, SETTINGS)[0], Dataset(table)) == Plan()


@pytest.mark.parametrize(
    ("text", "value"), [("120,5", 120.5), (" 1.205 ", 1.205), ("−2", -2), ("1,205.5", 1205.5)]
)
def test_a_typed_number_may_have_a_decimal_comma(text, value):
    assert typed_number(text, "mass") == value


@pytest.mark.parametrize(
    ("text", "cause"), [("1,205", "could be 1205 or 1.205"), ("5k", "not a number")]
)
def test_an_unclear_typed_number_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        typed_number(text, "mass")


def test_a_label_for_screen_readers_has_no_escapes_and_no_markup():
    assert spoken("bill_length (mm)") == "bill length (mm)"
    assert spoken("![x](http://a.test) :red[b]") == "x (http //a test) red b"
