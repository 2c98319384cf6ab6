"""“Any small table, by hand”: what it reads, what it works out and what it shows."""

from itertools import product
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from knn_core import Rules
from knn_lab.lessons.distance.by_hand import BY_HAND, EXAMPLE
from knn_lab.lessons.distance.compute.pasted import read_pasted
from knn_lab.lessons.distance.compute.worked import work_out
from knn_lab.lessons.distance.worksheet import worksheet
from knn_lab.scenes.model import make_scaler
from tests.lessons.visits import arriving, opened

TELECOM = (
    "Age\tIncome\tPlan\n25\t$40,000\tBasic\n30\t$50,000\tE\n22\t$35,000\tBasic\n40\t$60,000\tPlus"
)


def shown(text, point, k=3, scale="none", p=2):
    table = read_pasted(text, point)
    page = worksheet(table, work_out(table, Rules(k, p), scale), scale, k)
    return BeautifulSoup(page, "html.parser")


def column(sheet, head):
    return [cell.text for cell in sheet.select(f'tr:not(.test) td[data-head="{head}"]')]


def test_it_opens_on_the_three_feature_case():
    page = opened(BY_HAND)
    sheet = shown(page["table"], page["point"], page["k"])
    assert column(sheet, "Gaps")[4] == "−1, 0, 1"
    assert column(sheet, "Squares")[2] == "0 + 1 + 9"
    assert column(sheet, "Sum, Σ") == ["9", "4", "10", "5", "2", "3"]
    assert column(sheet, "Distance") == ["3", "2", "3.162", "2.236", "1.414", "1.732"]
    assert column(sheet, "Rank") == ["5", "3", "6", "4", "1", "2"]
    assert [vote[2:] for vote in column(sheet, "Vote")] == ["", "Red", "", "", "Green", "Red"]
    assert sheet.select_one(".verdict").text.endswith("Red")
    assert shown(EXAMPLE, "0, 0, 0", k=1).select_one(".verdict").text.endswith("Green")


@pytest.mark.parametrize(
    "text",
    [
        "1,1,Red\n2,2,Red\n3,3,Blue\n6,5,Blue",
        "x\ty\tclass\r\n1\t1\tRed\r\n2\t2\tred\r\n\r\n3\t3\tBlue\r\n6\t5\tBlue\r\n",
        "Exercise 4\n\nx;y;class\n1,0;1;Red\n2,0;2;Red\n3,0;3;Blue\n6,0;5;Blue",
        "Obs. X1 X2 Y\n1 1 1 Red\n2 2 2 Red\n3  3  3 Blue\n4 6 5 Blue",
        "1 1 1 Red\n2 2 2 Red\n3 3 3 Blue\n4 6 5 Blue",
        "|x|y|c|\n|---|:-:|---|\n| 1 | 1 | Red |\n| 2 | 2 | Red |\n| 3 | 3 | Blue |\n|6|5|Blue|",
        "A(1,1) Red\nB(2, 2) Red\nC (3, 3): Blue\nD(6,5) Blue",
        "(1, 1), Red\n(2, 2), Red\n(3, 3), Blue\n(6, 5), Blue",
        "who,x,y,color\nAnn,1,1,Red\nBo,2,2,Red\nCy,3,3,Blue\nDi,6,5,Blue",
        "color,x,y\nRed,1,1\nRed,2,2\nBlue,3,3\nBlue,6,5",
        "x,y,color\n1,1,Red\n2,2,Red\n3,3,Blue\n6,5,Blue\n2,3,?",
    ],
)
def test_a_table_as_people_paste_it_reads_like_the_clean_one(text):
    table = read_pasted(text, "2, 3")
    assert table.X.tolist() == [[1, 1], [2, 2], [3, 3], [6, 5]]
    assert table.labels.tolist() == ["Red", "Red", "Blue", "Blue"]
    assert table.point.tolist() == [2, 3]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1 2 A\n3 4 B", [[1, 2], [3, 4]]),
        ("1,2,0\n3,4,1\n5,6,1", [[1, 2], [3, 4], [5, 6]]),
        ("x,y,c\n1,5,A\n2,4,B\n3,9,A", [[1, 5], [2, 4], [3, 9]]),
    ],
)
def test_a_row_or_a_feature_that_counts_up_is_still_data(text, rows):
    assert read_pasted(text, "0 0").X.tolist() == rows


@pytest.mark.parametrize(
    "typed", ["-1.5,2000", "(−1.5, 2,000)", "-1,5; 2000", "[-1.5  2e3]", "x1 = -1.5, x2=2000"]
)
def test_the_test_point_can_be_typed_in_many_ways(typed):
    assert read_pasted(TELECOM, typed).point.tolist() == [-1.5, 2000]


@pytest.mark.parametrize(
    ("text", "point", "cause"),
    [
        (" \n", "0", "Paste a table"),
        ("hello", "0", "no rows of data"),
        (EXAMPLE, "0, 0", "3 in all .* but it has 2"),
        (EXAMPLE, "0, 0, x", "“x” in the test point"),
        (EXAMPLE, "0, 0, 1e999", "“1e999” in the test point"),
        ("a,b,y\n1,x,A\n3,4,B\n5,1,A", "0 0", "“b” holds “x”"),
        ("a,b,y\n1,2,A\n3,,B\n5,1,A", "0 0", "Row 2 has no number for “b”"),
        ("a,b,y\n1,2,A\n3,4,?\n5,1,", "0 0", "Every row needs a label"),
        ("a,b,y\n1,2,A\n3,4\n5,1,B", "0 0", "line 3 has 2 fields"),
        ("1,A\n2,B\n" * 16, "0", "32 rows"),
        ("\n".join(f"{i},{i * i}" for i in range(12)), "0", "over 10 different"),
    ],
)
def test_bad_input_gets_a_message_that_names_the_cause(text, point, cause):
    with pytest.raises(ValueError, match=cause):
        read_pasted(text, point)


def test_the_telecom_case_shows_its_distances_and_announces_its_tie():
    sheet = shown(TELECOM, "35, 50,000")
    assert column(sheet, "Distance") == ["10000.005", "5", "15000.006", "10000.001"]
    assert "Voting tie: the label that sorts first wins." in sheet.select_one("[role=status]").text


def test_rows_that_are_equally_far_share_a_rank():
    sheet = shown("1,1,Red\n2,2,Red\n3,3,Blue\n6,5,Blue", "2, 3", k=1)
    assert column(sheet, "Rank") == ["3", "1 (tie)", "1 (tie)", "4"]
    assert "Distance tie" in sheet.text


def test_scikit_learns_answer_is_given_just_where_a_tie_makes_it_differ():
    X, differed = [[-1, 1], [-1, -1], [0, 0], [1, 0]], []
    for tied in product("AB", repeat=2):
        y = [*tied, "B", "A"]
        sheet = shown("\n".join(f"{a},{b},{c}" for (a, b), c in zip(X, y, strict=True)), "0 0")
        [theirs] = KNeighborsClassifier(3).fit(X, y).predict([[0, 0]])
        differed.append(not sheet.select_one(".verdict").text.endswith(theirs))
        assert (f"predicts {theirs}." in sheet.text) == differed[-1]
    assert set(differed) == {True, False}


@pytest.mark.parametrize("scale", ["none", "zscore", "minmax"])
@pytest.mark.parametrize("p", [1, 2])
def test_twenty_rows_of_seven_features_work_out_as_in_scikit_learn(scale, p):
    rng = np.random.RandomState(1)
    X, y = (rng.rand(21, 7) * 10.0 ** np.arange(7)).round(2), rng.randint(0, 3, 20)
    text = "\n".join(",".join(map(str, [*row, c])) for row, c in zip(X, y, strict=False))
    worked = work_out(read_pasted(text, " ".join(map(str, X[-1]))), Rules(5, p), scale)
    theirs = make_pipeline(make_scaler(scale), KNeighborsClassifier(5, p=p)).fit(X[:-1], y)
    [distances], [rows] = theirs[-1].kneighbors(theirs[0].transform(X[-1:]), 20)
    assert worked.distances[rows] == pytest.approx(distances)
    assert worked.terms.sum(axis=1) ** (1 / p) == pytest.approx(worked.distances)
    assert worked.ranks[rows].tolist() == list(range(1, 21))
    assert (X[:-1] - worked.shifts) / worked.spreads == pytest.approx(worked.X)
    assert worked.found.prediction == theirs.predict(X[-1:]).item()


def test_a_k_past_the_rows_and_a_constant_feature_are_no_trouble():
    sheet = shown("a,b,y\n1,7,A\n3,7,B", "1 7", k=9, scale="zscore")
    assert column(sheet, "Distance") == ["0", "2"]
    assert "so it is 2" in sheet.text


def test_names_and_labels_stay_text():
    tag = "<img src=x>"
    text = f"id,{tag}a,{tag}c\n{tag}1,1,{tag}A\n{tag}2,3,{tag}A\n{tag}3,4,**B**"
    sheet = shown(text, "1", scale="zscore")
    assert not sheet.select("img")
    assert sheet.select_one(".verdict").text.endswith(f"{tag}A")


def test_the_link_holds_the_table_as_it_was_pasted_up_to_a_limit():
    link = "table=x%09y%0A1%09R%26D%0A2%09%C3%A9&point=1%2C5&k=1&p=1&scale=zscore"
    page = opened(BY_HAND, dict(parse_qsl(link)), revealed=False)
    assert (page["table"], page["point"]) == ("x\ty\n1\tR&D\n2\té", "1,5")
    assert urlencode(page.link()) == link
    page, [notice] = arriving(BY_HAND, {"table": "1,A\n" * 1000})
    assert page["table"] == EXAMPLE
    assert "short enough" in notice
