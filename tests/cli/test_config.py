"""A site's configuration file: what it changes in the published files, and what is refused."""

import json
import re
import shutil
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest

from golf_solitaire.cli.publishing import publisher
from golf_solitaire.cli.site import site
from golf_solitaire.club.settings import LANGUAGES
from golf_solitaire.game.errors import GolfError
from golf_solitaire.web.config import Config
from golf_solitaire.web.site.bundle import bundle, integrity
from golf_solitaire.web.site.templates import ARTICLES

EXAMPLE = Path(__file__).parents[2] / "examples" / "games-site"
HOME = "https://pip.example/golf/"


@pytest.fixture
def config(tmp_path):
    """Writes a configuration file beside a copy of the example's files."""
    path = shutil.copytree(EXAMPLE, tmp_path / "own") / "golf.toml"

    def write(text):
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture(scope="module")
def example():
    return bundle("none", publisher(EXAMPLE / "golf.toml"))


def text_of(page):
    return unescape(re.sub(r"<[^>]+>", "", page.decode().partition("<body>")[2]))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('titel = "x"', "titel is not a known key. Did you mean title?"),
        ('rules = "wrap"', "rules is not a known key. Move it under [defaults]"),
        ('[defaults]\ntitle = "x"', "defaults.title is not a known key. Move it above the first"),
        ('[defaults]\nrules = "x"', "defaults.rules takes 'classic', 'queens' or 'wrap', not 'x'"),
        ('[defaults]\nsounds = "no"', "defaults.sounds takes true or false"),
        ("[defaults]\ndecks = 3", "defaults.decks takes a number that is less than or equal to 2"),
        ('[defaults]\nfelt = "pink"', "defaults takes a felt among green, blue, claret, slate"),
        ("title = 5", "title takes text in quotes, not 5"),
        ('title = "a\\u0007"', "title takes plain text"),
        ('embed_origins = "https://a.example"', "embed_origins takes a list"),
        ('embed_origins = ["https://a.example/b"]', "embed_origins[1] takes a site with no path"),
        ('share_url = "https://a.example/?p=1"', "share_url takes an address with no ? or #"),
        ('[[links]]\nname = "a"', "links[1].url is missing"),
        ('[[links]]\nname = "a"\nurl = "javascript:a()"', "links[1].url takes an address"),
        ('[[links]]\nname = "a"\nurl = "b.html"', "that begins with https://, / or ./, not 'b.h"),
        ('[links]\nname = "a"\nurl = "/"', "links takes [[links]], in double brackets"),
        ('[[links]]\ntitle = "a"', "links[1].title is not a known key. A link has a name and"),
        ("[[links]]\ndecks = 2", "links[1].decks is not a known key. Move it under [defaults]"),
        ('icon = "gone.png"', "gone.png, which cannot be read: No such file"),
        ('preview = "pip.svg"', "preview takes a .png or .jpg or .jpeg or .webp file"),
        ('title = "a', "is not valid TOML"),
        ('title = "Café"'.encode("cp1252"), "is not UTF-8 text"),
    ],
)
def test_a_fault_is_refused_with_its_key_and_cause_before_anything_is_written(config, text, fault):
    path = config(text)
    with pytest.raises(GolfError, match=f"golf.toml.*{re.escape(fault)}"):
        site(path.parent / "public", path)
    assert not (path.parent / "public").exists()


def test_a_missing_configuration_and_a_misnamed_picture_are_refused(config):
    path = config('icon = "pip.png"')
    with pytest.raises(GolfError, match=r"Cannot read .*gone\.toml: No such file"):
        publisher(path.with_name("gone.toml"))
    shutil.copy(path.with_name("pip.svg"), path.with_name("pip.png"))
    with pytest.raises(GolfError, match=r"icon names .*not really a \.png file"):
        publisher(path)


def test_a_flag_outranks_its_key_and_a_file_from_windows_reads_the_same(config):
    path = config('\ufefftitle = "File"\r\nlegal_url = "/legal"\r\n')
    own = publisher(path, title="Flag", legal_url="")
    assert (own.title, own.legal_url) == ("Flag", "/legal")


def test_a_worker_process_gets_the_same_publisher():
    config = Config(database="", quota_mb=1, publisher=publisher(EXAMPLE / "golf.toml"))
    assert Config.model_validate_json(config.model_dump_json()) == config


def test_the_owners_text_stays_text(config):
    text = """</title><b>"a" & {{b}} {% c %} \\1"""
    keys = "".join(f"{key} = '{text}'\n" for key in ("title", "description", "privacy"))
    files = bundle("none", publisher(config(f"{keys}[[links]]\nname = '{text}'\nurl = '/\"><i>'")))
    for page, times in ("index.html", 3), ("rules-ja.html", 3):
        assert text_of(files[page]).count(text) == times
        assert not re.search(rb'<b>"|<i>', files[page])
    assert json.loads(files["manifest.webmanifest"])["name"] == text


def test_a_stylesheet_brings_the_pictures_that_it_names(config):
    path = config('stylesheet = "pip.css"')
    untouched = "/* url(a.png) */ @import url(https://a.example/b.css); url(/c.png) url('data:,')"
    path.with_name("pip.css").write_text(f"{untouched} url( '../own/pip.svg?v=2' )")
    files = bundle("none", publisher(path))
    name = re.fullmatch(
        rf'{re.escape(untouched)} url\( "(.*)" \)', files["site/style.css"].decode()
    )
    assert files[f"site/{name[1]}"] == (EXAMPLE / "pip.svg").read_bytes()


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (b"url(gone.png)", "has an address that .*gone.png, which cannot"),
        (b'@import "b.css"', "names b.css, but only pictures and WOFF fonts .* begins with /"),
        ("url(pip.svg)".encode("utf-16"), "names .*pip.css, which is not UTF-8"),
        ("url(café.png)".encode("cp1252"), "names .*pip.css, which is not UTF-8"),
    ],
)
def test_a_stylesheet_that_would_be_published_incomplete_is_refused(config, style, fault):
    path = config('stylesheet = "pip.css"')
    path.with_name("pip.css").write_bytes(style)
    with pytest.raises(GolfError, match=f"stylesheet {fault}"):
        publisher(path)


def test_a_public_address_that_names_a_page_is_no_folder():
    page = bundle("none", publisher(None, public_url=f"{HOME}play.html"))["index.html"].decode()
    assert f'rel="canonical" href="{HOME}play.html"' in page
    assert f'og:image" content="{HOME}img/preview.png"' in page


def test_the_owners_files_are_hashed_with_the_release_and_replace_the_games(example):
    release = json.loads(re.search(rb"RELEASE = (.*);", example["sw.js"])[1])
    hashes = {name: integrity(content) for name, content in example.items() if name != "sw.js"}
    assert release["hashes"] == hashes
    assert example["site/style.css"] == (EXAMPLE / "pip.css").read_bytes()
    pictures = re.findall(rb"(?:img|site)/[\w-]+\.(?:svg|png)", b"".join(example.values()))
    assert {name.decode() for name in pictures} <= example.keys()
    assert json.loads(example["words/de.json"])["settings"]["back"]["classic"] == "Hausstil"


def test_a_png_icon_is_listed_with_its_size(config):
    manifest = json.loads(
        bundle("none", publisher(config('icon = "preview.png"')))["index.webmanifest"]
    )
    assert manifest["icons"] == [{"src": "site/icon.png", "sizes": "1200x630", "type": "image/png"}]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_article_is_whole_in_its_html_under_the_owners_name(example, language):
    page = example[ARTICLES[language]]
    text = text_of(page)
    assert f'<html lang="{language}"'.encode() in page
    assert len("".join(text.split())) > 4000
    assert text.split()[:2] == ["Pip's", "Golf"] and "Pip's counts visits" in text
    assert len(re.findall(rb"<h3>", page)) == 6 and "More games" in text
    assert re.findall(rb'rel="canonical" href="(.*?)"', page) == [
        (HOME + ARTICLES[language]).encode()
    ]
    alternates = dict(re.findall(r'rel="alternate" hreflang="(.*?)" href="(.*?)"', page.decode()))
    assert alternates == {
        tag: HOME + name for tag, name in (ARTICLES | {"x-default": "rules.html"}).items()
    }


def test_the_article_gives_the_house_rules_and_the_languages_way_with_figures(example):
    plain = bundle("none")
    assert "Aces are low, and nothing goes on a king." in text_of(plain["rules.html"])
    assert "house rules" not in text_of(plain["rules.html"])
    assert "Aces are low" not in text_of(example["rules.html"])
    assert "change in Settings: Kings and aces connect" in text_of(example["rules.html"])
    assert {"26,2\u00a0%", "−4,4"} <= set(re.findall("<td>(.*?)<", plain["rules-de.html"].decode()))
    assert "sitemap.xml" not in plain and b"canonical" not in plain["index.html"]


def test_the_article_says_which_decks_and_scoring_a_figure_is_for(example):
    text = text_of(example["rules.html"])
    assert (
        re.findall("(With one deck, )?(?:thirty-five cards are|sixteen draws)", text, re.I)
        == ["With one deck, "] * 2
    )
    assert "Under golf scoring, par is 5" in text and "Under golf scoring, low is good" in text


def test_the_games_claims_and_name_give_way_to_the_owners(example):
    for name in "index.html", "rules.html", "manifest.webmanifest":
        assert not re.search(rb"no (ads|advertising|tracking)", example[name])
    assert b"Golf Solitaire" not in example["rules.html"]


def test_search_engines_and_chats_get_a_sitemap_a_link_and_a_wide_picture(example):
    listed = [address.text for (address,) in ElementTree.fromstring(example["sitemap.xml"])]
    assert listed == [HOME, *(HOME + name for name in ARTICLES.values())]
    page = example["index.html"].decode()
    assert f'og:image" content="{HOME}site/preview.png"' in page
    assert f'rel="canonical" href="{HOME}"' in page and '<a href="rules.html">' in page


def test_a_sitemap_of_the_owners_is_kept_and_the_games_goes_with_its_address(tmp_path, capsys):
    site(tmp_path, public_url=HOME)
    site(tmp_path)
    assert not (tmp_path / "sitemap.xml").exists()
    (tmp_path / "sitemap.xml").write_text("mine")
    for address in HOME, HOME, "":
        site(tmp_path, public_url=address)
    assert (tmp_path / "sitemap.xml").read_text() == "mine"
    assert "sitemap.xml is your own" in capsys.readouterr().err
