import json
import re
import tarfile
from pathlib import Path

import pytest

from golf_solitaire.cli.site import site
from golf_solitaire.game.errors import GolfError
from golf_solitaire.web.site.bundle import bundle, integrity
from golf_solitaire.web.site.folder import write_site

RELEASED_SITES = sorted((Path(__file__).parents[1] / "data").glob("release-*/site.tar.xz"))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_the_worker_keeps_every_file_and_writing_again_leaves_others_alone(tmp_path):
    (tmp_path / "CNAME").write_text("golf.test")
    site(tmp_path)
    site(tmp_path)
    release = json.loads(re.search("RELEASE = (.*);", (tmp_path / "sw.js").read_text())[1])
    assert contents(tmp_path).keys() ^ set(release["hashes"]) == {"sw.js", "CNAME"}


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


@pytest.mark.parametrize(
    "name",
    ["index.html", "sw.js", "rules.html", "manifest.webmanifest", "css/theme.css", "img/icon.svg"],
)
def test_a_file_of_the_folders_owner_is_never_replaced(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(GolfError, match=f"did not write.*: {name}. Move"):
        site(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("name", ["index.html", "css/theme.css", "sw.js"])
def test_an_edit_to_a_written_file_is_not_erased(tmp_path, name):
    site(tmp_path)
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes() + b"mine")
    before = contents(tmp_path)
    with pytest.raises(GolfError, match=f"edited since: {name}. Move"):
        site(tmp_path, title="New")
    assert contents(tmp_path) == before


def test_a_link_is_not_written_through_and_a_file_is_no_folder(tmp_path):
    (tmp_path / "sw.js").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(GolfError, match=r"did not write.*: sw\.js"):
        site(tmp_path)
    (tmp_path / "sw.js").unlink()
    (tmp_path / "words").write_text("mine")
    for folder in tmp_path, tmp_path / "words" / "golf":
        with pytest.raises(GolfError, match=r"Cannot write .*words is not a folder"):
            site(folder)
    assert contents(tmp_path) == {"words": b"mine"}


@pytest.mark.parametrize("archive", RELEASED_SITES, ids=lambda path: path.parent.name)
def test_the_folder_of_an_earlier_release_is_upgraded_in_place(tmp_path, archive):
    # Those releases left behind the files of the ones before them.
    for earlier in RELEASED_SITES[: RELEASED_SITES.index(archive) + 1]:
        with tarfile.open(earlier) as files:
            for member in filter(tarfile.TarInfo.isfile, files):
                (tmp_path / member.name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / member.name).write_bytes(files.extractfile(member).read())
    site(tmp_path)
    assert contents(tmp_path).items() >= bundle("none").items()


def test_files_that_a_release_no_longer_has_are_removed_unless_they_were_edited(tmp_path):
    def release(*names):
        hashes = dict.fromkeys(names, integrity(b"ours"))
        listing = json.dumps({"version": "0" * 16, "hashes": hashes})
        return dict.fromkeys(names, b"ours") | {"sw.js": f"const RELEASE = {listing};".encode()}

    write_site(tmp_path, release("kept", "dropped", "edited"))
    (tmp_path / "edited").write_text("mine")
    write_site(tmp_path, release("kept"))
    assert contents(tmp_path) == release("kept") | {"edited": b"mine"}
