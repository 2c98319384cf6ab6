import pytest

from datasets.reading import read_file
from datasets.reading.declared import Declared

ARFF = """% Ponds, by a made-up survey

@RELATION ponds
@ATTRIBUTE 'water depth'\tREAL
@attribute seen date "yyyy-MM-dd"
@attribute remark string
@attribute shade {0, 1}
@attribute life {'näcken, maybe', newts}
@DATA
1.5,2020-01-02,'a b',0,newts
% a comment
?, 2020-01-03, c, 1, 'näcken, maybe'
{0 2.5, 1 2020-01-04, 2 d, 4 newts}
"""


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_arff_gives_its_names_gaps_and_target(end):
    found = read_file(ARFF.replace("\n", end).encode(), "ponds")
    assert found.table["water depth"].fillna(0).tolist() == [1.5, 0, 2.5]
    assert found.table["life"].tolist() == ["newts", "näcken, maybe", "newts"]
    assert found.declared["shade"] == Declared.CATEGORY
    assert [name for name, said in found.declared.items() if Declared.TARGET in said] == ["life"]


@pytest.mark.parametrize("row", ["1.5,2020-01-02,a,0,frogs", "1.5,0", "x,2020-01-02,a,0,newts"])
def test_a_bad_arff_row_is_refused_with_its_line(row):
    with pytest.raises(ValueError, match="Line 14 of this ARFF"):
        read_file((ARFF + row).encode(), "ponds.arff")


@pytest.mark.parametrize("types", ["d\tc\ts", "discrete\tcontinuous\tstring", "ash oak\tc\t"])
def test_oranges_header_declares_the_target_and_costs_no_row(types):
    rows = "".join(f"{['ash', 'oak'][i % 2]}\t{i}.5\tt{i}\n" for i in range(8))
    found = read_file(f"tree\tgirth\ttag\n{types}\nclass\t\tmeta\n{rows}".encode(), "trees.tab")
    assert (found.table.shape, found.skipped, found.notes) == ((8, 3), 0, ())
    assert Declared.TARGET in found.declared["tree"]
    assert found.declared["tag"] == Declared.IGNORED


def test_a_table_of_letters_is_not_taken_for_oranges_header():
    assert len(read_file(b"cap\tstem\n" + b"c\td\nm\ti\n" * 5, "fungi.tsv").table) == 10
