import pytest

from golf_solitaire import GolfError, Rules
from golf_solitaire.study.journal import HEADER, open_journal
from golf_solitaire.study.plan import Plan

PLAN = Plan.of(range(9, 12), [Rules.WRAP], ["solver", "simple"])


def complete(path):
    """Resume as the command does, and give the deals that were already there."""
    with open_journal(path, PLAN) as journal:
        found = [batch.deals[0] for batch in journal.resume()]
        for deals in PLAN.batches(len(found)):
            journal.append(PLAN.play(deals))
    return found


def test_a_file_cut_off_at_any_byte_resumes_to_the_same_file(tmp_path):
    path = tmp_path / "rows.csv"
    assert complete(path) == []
    whole = path.read_bytes()
    for size in range(len(whole) + 1):
        path.write_bytes(whole[:size])
        whole_deals = max(0, whole[:size].count(b"\n") - 1) // len(PLAN.entries)
        assert complete(path) == list(PLAN.deals[:whole_deals])
        assert path.read_bytes() == whole


def test_a_file_saved_again_on_windows_resumes(tmp_path):
    path = tmp_path / "rows.csv"
    complete(path)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert complete(path) == [9, 10, 11]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("my notes", "line 1 should begin"),
        (f"{HEADER},more\n", "line 1 should begin"),
        (f"{HEADER}\n9,1,wrap,solver,score,{'1' * 600}\n", "line 2 should begin"),
        (f"{HEADER}\n9,1,wrap,solver,score,nan,0\n", "line 2: 'nan,0' is not a score"),
        (f"{HEADER}\n9,1,wrap,solver,score,3\n", "line 2: '3' is not a score"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(tmp_path, text, cause):
    path = tmp_path / "rows.csv"
    path.write_text(text)
    with pytest.raises(GolfError, match=cause):
        complete(path)
    assert path.read_text() == text
