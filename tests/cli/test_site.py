import json
import re

import pytest

from golf_solitaire.cli.site import site
from golf_solitaire.game.errors import GolfError


def test_the_worker_keeps_every_file_and_writing_again_leaves_others_alone(tmp_path):
    (tmp_path / "CNAME").write_text("golf.test")
    site(tmp_path)
    site(tmp_path)
    release = json.loads(re.search("RELEASE = (.*);", (tmp_path / "sw.js").read_text())[1])
    written = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("*") if p.is_file()}
    assert written ^ set(release["hashes"]) == {"sw.js", "CNAME"}


@pytest.mark.parametrize(
    ("given", "stored"),
    [
        (" my-golf 2.x ", "my-golf 2.x"),
        ("гольф", "гольф"),
        ("/", "/"),
        ("/my games/golf", "/my%20games/golf/"),
        ("/my%20games/caf\u00e9+/index.html", "/my%20games/caf%C3%A9+/"),
    ],
)
def test_storage_is_named_by_a_word_or_by_a_folder_as_browsers_spell_it(tmp_path, given, stored):
    site(tmp_path, storage_name=given)
    assert f'"golf-storage" content="{stored}"'.encode() in (tmp_path / "index.html").read_bytes()


@pytest.mark.parametrize(
    "name", ["", " ", "a" * 65, '"><b>', "a\nb", "\udcff", "games/golf", "https://a.test/", "/a?b"]
)
def test_a_bad_storage_name_is_refused_before_anything_is_written(tmp_path, name):
    with pytest.raises(GolfError, match="--storage-name takes"):
        site(tmp_path, storage_name=name)
    assert not any(tmp_path.iterdir())


def test_another_sites_page_and_a_file_in_the_way_are_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(GolfError, match="another site's page"):
        site(tmp_path)
    with pytest.raises(GolfError, match=r"Cannot write .*Not a directory"):
        site(tmp_path / "index.html" / "golf")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
