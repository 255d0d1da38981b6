import pytest

import golf_solitaire
from golf_solitaire import deal, format_board


def test_a_range_is_graded_in_order(golf):
    rows = golf("grade", "--deal", "1-4", "--rules", "wrap", "--json").rows
    assert [(row["source"], row["grade"]) for row in rows] == [
        (str(number), golf_solitaire.grade(deal(number, "wrap"))) for number in range(1, 5)
    ]


def test_a_bad_file_is_named_and_the_rest_are_graded(golf, tmp_path):
    good, missing = tmp_path / "good.txt", tmp_path / "missing.txt"
    good.write_text(format_board(deal(1)))
    result = golf("grade", missing, good, status=2)
    assert result.out.splitlines() == [
        f"{good}, classic: unwinnable",
        "  Read: 35 cards in 7 columns, waste TH, stock of 16",
    ]
    assert f"{missing}: Cannot read the file" in result.err


@pytest.mark.parametrize(
    ("args", "cause"), [([], "either board files"), (["--deal", "0"], "is not a deal")]
)
def test_bad_input_names_its_cause(golf, args, cause):
    assert cause in golf("grade", *args, status=2).err
