import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from datasets import read_table
from datasets.reading import read_file
from datasets.reading.limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS

HEADER = ["length", "mass", "kind"]
ROWS = [[f"{4 + i / 4}", f"{900 + 37 * i}", ["café", "tea house"][i % 2]] for i in range(16)]
CLEAN = pd.DataFrame(ROWS, columns=HEADER).astype({"length": float, "mass": int})


def text(rows=(HEADER, *ROWS), sep=",", end="\n"):
    return "".join(sep.join(row) + end for row in rows)


def read(content):
    return read_table(content.encode() if isinstance(content, str) else content, "file.csv")


def notes(table):
    return " ".join(table.attrs["notes"])


def with_cell(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = value
    return text([HEADER, *rows])


def column(values, sep=";"):
    return read(text([["n", "x"], *([str(i), value] for i, value in enumerate(values))], sep))


SAVED_OTHERWISE = {
    "tabs": text(sep="\t"),
    "bars": text(sep="|"),
    "semicolons and decimal commas": text(sep=";").replace(".", ","),
    "tabs and decimal commas": text(sep="\t").replace(".", ","),
    "quoted decimal commas": text([[f'"{c}"' for c in r] for r in [HEADER, *ROWS]]).replace(
        ".", ","
    ),
    "tabs and spaces mixed": "length\tmass kind\n"
    + "".join(f' {a}   {b}\t"{c}"\n' for a, b, c in ROWS),
    "header as a comment": "# length mass kind\n" + "".join(f'{a} {b} "{c}"\n' for a, b, c in ROWS),
    "summary rows": text() + "\nMean,1177.5,\nSD,176.2,\n",
    "utf-8 with a mark": text().encode("utf-8-sig"),
    "utf-16": text(sep="\t").encode("utf-16"),
    "utf-16 without a mark": text().encode("utf-16-le"),
    "windows-1252": text().encode("cp1252"),
    "windows line ends": text(end="\r\n"),
    "old mac line ends": text(end="\r"),
    "title": "Shops, by size\n\n" + text(),
    "padded title": "Shops,,\nExported,2024,\n,,\n" + text(),
    "separator hint": "sep=;\n" + text(sep=";"),
    "units row": text([HEADER, ["cm", "g", ""], *ROWS]),
    "dashes for units": text([HEADER, ["-", "$", ""], *ROWS]),
    "group row": text([["size", "size", "shop"], HEADER, *ROWS]),
    "empty rows": text(end="\n\n  \n,,\n"),
    "stray spaces": text(sep=" , ", end=" \n"),
    "trailing separator": text(end=",\n"),
    "trailing separator in the header only": text([[*HEADER, ""], *ROWS]),
    "total and footnote": text() + "Total,18840,\nSource: a survey\n",
    "total with no label": text() + ",18840,\n",
    "total and mean in another language": text() + "94,18840,Totaal\n5.875,1177.5,Gemiddeld\n",
    "total beside a label that was filled down": text() + ",18840,café\n",
    "header repeated": text([HEADER, *ROWS[:8], HEADER, *ROWS[8:]]),
    "label in capitals": with_cell(2, 2, "CAFÉ"),
    "label with a period": with_cell(2, 2, "café."),
    "label with a separate accent": with_cell(2, 2, "cafe\u0301"),
    "thousands": text([HEADER, *([a, f'"{int(b):,}"', c] for a, b, c in ROWS)]),
    "units in cells": text([HEADER, *([f"{a} cm", f"${b}", c] for a, b, c in ROWS)]),
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_file_saved_otherwise_gives_the_same_table(how):
    pd.testing.assert_frame_equal(read(SAVED_OTHERWISE[how]), CLEAN)


@pytest.mark.parametrize("content", [text(ROWS), text(ROWS, ";").replace(".", ",")])
def test_without_a_header_the_first_row_is_kept(content):
    table = read(content.encode("utf-8-sig"))
    assert list(table) == ["column 1", "column 2", "column 3"]
    assert table.to_numpy().tolist() == CLEAN.to_numpy().tolist()


@pytest.mark.parametrize("header", ["", "price,doors,verdict\n"])
def test_a_table_of_only_labels_is_read_with_or_without_a_header(header):
    table = read(header + "low,2,good\nhigh,more,bad\nlow,4,bad\n" * 5)
    assert len(table) == 15
    assert ("price" in table) == bool(header)


@pytest.mark.parametrize("names", [["0", "1", "kind"], ["2021", "2022", "kind"]])
def test_numbers_can_name_columns(names):
    table = read(text([names, *ROWS]))
    assert (list(table), len(table)) == (names, len(ROWS))


@pytest.mark.parametrize("mark", ["", "?", "NA", "n/a", "#DIV/0!", "-", "None"])
@pytest.mark.parametrize("row", [0, 9])
def test_a_missing_number_costs_neither_the_row_nor_the_column(mark, row):
    table = read(with_cell(row, 0, mark))
    assert np.flatnonzero(np.isnan(table["length"])).tolist() == [row]


def test_none_and_dash_are_labels_among_text():
    assert column(["None", "-", "+", "?"])["x"].fillna("gap").tolist() == ["None", "-", "+", "gap"]


@pytest.mark.parametrize("typo", ["7.3:", "about 7", "inf", "1e999"])
@pytest.mark.parametrize("row", [0, 9])
def test_a_typo_is_pointed_out_and_the_column_stays_numeric(typo, row):
    table = read(with_cell(row, 0, typo))
    assert table["length"].sum() == CLEAN["length"].drop(row).sum()
    assert f"“{typo}” on line {row + 2}" in notes(table)


def test_a_category_among_digits_is_no_typo():
    assert set(column(["0", "1", "2", "3+"] * 5)["x"]) == {"0", "1", "2", "3+"}


def test_different_units_are_not_read_as_one():
    assert column(["5 kg", "6 lb"] * 4)["x"].tolist()[:2] == ["5 kg", "6 lb"]


def test_minus_signs_of_every_kind():
    assert column(["1.5", "−2", "(3)", "4-", "+5"])["x"].tolist() == [1.5, -2, -3, -4, 5]


@pytest.mark.parametrize(("other", "first"), [("2,5", 1234), ("2.5", 1.234)])
def test_other_columns_settle_what_a_mark_means(other, first):
    assert read(f"a;b\n1.234;{other}\n5.678;{other}\n")["a"][0] == first


def test_an_unclear_mark_is_refused_with_its_place():
    with pytest.raises(ValueError, match=r"unclear whether “1,234” in “x” \(line 3\)"):
        column(["12", "1,234", "5,678"])


def test_names_are_made_unique_and_an_empty_column_is_reported():
    table = read("a,a,,b\n1,2,3,\n4,6,9,\n")
    assert list(table) == ["a", "a (2)", "column 3"]
    assert "“b”, which has no values" in notes(table)


def test_mean_is_an_ordinary_label_when_it_recurs():
    assert len(read("method,x\n" + "mean,1\nmedian,2\n" * 3 + "mean,3\n")) == 7


def test_a_last_row_with_only_its_label_is_no_footnote():
    assert len(read("kind,x\n" + "ash,1\noak,2\n" * 3 + "oak,\n")) == 7


def test_a_quoted_line_break_stays_in_its_cell():
    table = read(with_cell(3, 2, '"two\nlines"'))
    assert (len(table), table["kind"][3]) == (len(ROWS), "two lines")


@pytest.mark.parametrize("word", ["unknown", "refused"])
@pytest.mark.parametrize("header", ["guest,sex,age,town\n", ""])
def test_a_word_among_the_first_rows_numbers_does_not_make_it_the_header(header, word):
    rows = [[f"G{i}", "MF"[i % 2], str(20 + i), ["Ely", "Rye"][i % 3 % 2]] for i in range(30)]
    rows[0][2] = word
    table = read(header + text(rows))
    assert (len(table), int(table.isna().sum().sum()), "age" in table) == (30, 1, bool(header))


def test_a_word_in_the_first_row_of_a_table_of_numbers_costs_only_its_cell():
    table = read(text([["a", "b"], ["lost", "2.5"], *([a, b] for a, b, _ in ROWS)]))
    assert (list(table), len(table)) == (["a", "b"], len(ROWS) + 1)


@pytest.mark.parametrize(
    ("others", "is_label"),
    [
        ("EU AS", True),
        ("EU AS eu.", True),
        ("EMEA APAC", True),
        ("M F", False),
        ("YES NO", False),
        ("ash oak", False),
    ],
)
def test_na_is_a_label_only_among_codes(others, is_label):
    assert column(["NA", *others.split()] * 4)["x"].notna().all() == is_label


def test_na_is_missing_everywhere_once_it_stands_among_numbers():
    assert read("x,state\n" + "1,NY\nNA,CA\n3,NA\n" * 4)["state"].isna().sum() == 4


def test_a_last_row_that_happens_to_equal_a_sum_or_a_mean_stays():
    assert len(read("x,y\n0,5\n1,7\n0,9\n1,2\n0,4\n0,1\n2,6\n")) == 7
    assert len(read("x,kind\n1,a\n2,b\n3,a\n5,b\n6,a\n7,b\n4,a\n")) == 7


@pytest.mark.parametrize("first", ["name", "full name", "Ann Lee"])
def test_a_list_of_names_is_one_column(first):
    with pytest.raises(ValueError, match="only one column"):
        read(f"{first}\n" + "Bo Ray\nCy Fox\n" * 9)


def test_the_header_can_be_chosen_and_skipped_rows_are_counted():
    data = ("Shops\n\n" + text() + "Total,18840,\n").encode()
    found = read_file(data, "shops.csv")
    assert (found.opening.header, found.skipped, len(found.table)) == (3, 2, 16)
    lower = read_file(data, "shops.csv", header=4)
    assert (list(lower.table), lower.skipped, len(lower.table)) == (ROWS[0], 3, 15)
    assert len(read_file(data, "shops.csv", header=0).table) == 17


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr("datasets.reading.layout.MAX_CELLS", 47)
    with pytest.raises(ValueError, match="cells"):
        read(text())


REFUSED = {
    "header has 2 names, but line 2 has 3 fields": text([HEADER[:2], *ROWS]),
    "header has 4 names, but line 2 has 3 fields": text([[*HEADER, "more"], *ROWS]),
    "line 7 has 4 fields": with_cell(5, 0, "4,5"),
    "Line 7 opens a quotation mark": with_cell(5, 2, '"café'),
    "no data": "\n\n",
    "no rows of data": text([HEADER]),
    "only one column": "x\n1\n2\n3\n",
    "JSON": '[{"a": 1, "b": 2},\n{"a": 1, "b": 2}]',
    "a PDF": b"%PDF-1.7",
    "not text": bytes(range(256)) * 8,
    "50,000 rows": "a,b\n" + "1,2\n" * (MAX_ROWS + 1),
    "10,000 columns": text([["7"] * (MAX_COLUMNS + 1)] * 3),
    "25 MB": b"1" * (MAX_MEGABYTES * 2**20 + 1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(ValueError, match=cause):
        read(REFUSED[cause])


def test_the_longest_table_and_a_row_of_pixels_are_allowed():
    assert read("a,b\n" + "1,2\n" * MAX_ROWS).shape == (MAX_ROWS, 2)
    assert read(text([["7"] * 785] * 3)).shape == (3, 785)


@given(
    st.lists(
        st.tuples(st.floats(-1e9, 1e9), st.sampled_from(["a,b", 'say "x"', "=1+1", "a;b", "<b>"])),
        min_size=2,
        max_size=30,
    ),
    st.sampled_from(",;\t|"),
)
def test_what_csv_writes_comes_back_unchanged(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("x", "label"), *rows])
    assert list(read(file.getvalue()).itertuples(index=False, name=None)) == rows


@given(st.text('ab1,.;"\t \n?-', max_size=80).map(str.encode) | st.binary(max_size=80))
def test_any_bytes_give_a_table_or_a_worded_refusal(data):
    try:
        worded = read(data).shape >= (1, 2)
    except ValueError as error:
        worded = type(error) is ValueError and str(error).endswith(".")
    assert worded
