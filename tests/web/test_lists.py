"""The lists that the server keeps for the page without knowing what they mean."""

import json

import pytest

from golf_solitaire.club.history.lists import MAX_BYTES, MAX_ITEMS, MAX_KINDS, merge_lists
from tests.web.test_sync import Device


def items(count, first=0, **fields):
    return [{"id": f"item {at}", "at": at, **fields} for at in range(first, first + count)]


@pytest.mark.both_databases
def test_the_later_version_wins_and_only_a_device_that_is_behind_is_sent_them(player):
    phone, laptop = Device(player), Device(player)
    first = phone.sync(lists={"cups": [{"id": "a", "at": 5, "name": "\0 🏌 \\ud800"}]})
    assert first["lists"] is None
    second = laptop.sync(lists={"cups": [{"id": "a", "at": 4}, {"id": "b", "at": 1}]})
    both = {"cups": [{"id": "b", "at": 1}, {"id": "a", "at": 5, "name": "\0 🏌 \\ud800"}]}
    assert second["lists"] == player.export()["lists"] == both
    assert laptop.sync(lists_version=second["lists_version"])["lists"] is None
    assert phone.sync(lists_version=first["lists_version"])["lists"] == both


@pytest.mark.parametrize("bad", [[{"id": 1, "at": 1}], [{"id": "a"}], "text", items(MAX_ITEMS + 1)])
def test_a_bad_list_holds_up_no_sync_and_is_refused_in_a_file(player, bad):
    Device(player).sync(lists={"cups": items(1), "hats": bad})
    file = player.export()
    assert file["lists"] == {"cups": items(1)}
    answer = player.http.post("/api/import", json=file | {"lists": {"hats": bad}})
    assert answer.status_code == 422 and "lists.hats" in answer.json()["detail"]


@pytest.mark.parametrize("value", ["NaN", '"\\ud800"'])
def test_a_file_cannot_store_what_json_cannot_carry(player, value):
    file = json.dumps(player.export() | {"lists": {"cups": items(1, name="VALUE")}})
    answer = player.http.post("/api/import", content=file.replace('"VALUE"', value))
    assert answer.json()["code"] == "malformed"


def test_the_oldest_go_past_each_limit():
    assert merge_lists({"cups": items(MAX_ITEMS)}, {"cups": items(1, MAX_ITEMS)}) == {
        "cups": items(MAX_ITEMS, 1)
    }
    kinds = {"k" * (at + 1): items(1, at) for at in range(MAX_KINDS + 1)}
    assert merge_lists({}, kinds).keys() == kinds.keys() - {"k"}
    heavy = items(3, text="x" * (MAX_BYTES // 3))
    assert merge_lists({}, {"cups": heavy}) == {"cups": heavy[1:]}


def test_an_export_with_the_densest_lists_can_be_imported(player):
    lists = {kind: items(MAX_ITEMS, cards=[""] * 104) for kind in "abcde"}
    Device(player).sync(lists=lists)
    assert player.http.post("/api/import", json=player.export()).status_code == 200
    assert player.export()["lists"] == lists
