"""Every language has all that the English has, in the forms that it needs."""

import pytest

from golf_solitaire.club.settings import LANGUAGES
from tests.support.catalogues import FOLDERS, PAGE, faults, read

PRESENT = {
    folder: sorted(path.stem for path in (PAGE / folder).glob("*.json")) for folder in FOLDERS
}


@pytest.mark.parametrize(
    ("folder", "language"), [(folder, one) for folder in FOLDERS for one in PRESENT[folder]]
)
def test_a_catalogue_is_whole(folder, language):
    if found := faults(read(folder, "en"), read(folder, language), language):
        pytest.fail("\n".join([f"In {folder}/{language}.json:", *found]), pytrace=False)


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_languages_on_offer_are_those_with_a_catalogue(folder):
    assert sorted(LANGUAGES) == PRESENT[folder], f"LANGUAGES in club/settings.py, and {folder}/"


def form(name, signs, text):
    return {f"forms.{name}.{sign}": text for sign in signs}


ENGLISH = {
    "play": "<b>Play</b> {{card, theCard}}",
    "only": "Only {{ranks, aRank, or}}",
    "days_one": "{{count}} day",
    "days_other": "{{count}} days",
    **form("suit", "CDHS", "clubs"),
    **form("aRank", "A23456789TJQK", "an ace"),
    **form("theRank", "A23456789TJQK", "the ace"),
    **form("theCard", "A23456789TJQK", "the ace of {{suit, suit}}"),
}
RUSSIAN = {
    "play": "{{card, whom}} <b>sygraite</b>",
    "only": "Tolko {{ranks, who, or}}",
    **{f"days_{plural}": "{{count}} dnya" for plural in ("one", "few", "many", "other")},
    **form("whose", "CDHS", "tref"),
    **form("who", "A23456789TJQK", "tuz"),
    **form("whom", "A23456789TJQK", "tuza {{suit, whose}}"),
}


def test_a_language_may_have_its_own_forms_and_word_order():
    assert faults(ENGLISH, RUSSIAN, "ru") == []


@pytest.mark.parametrize(
    ("key", "text", "fault"),
    [
        ("days_few", None, "days_few is missing. English: {{count}} days"),
        ("days_few", " ", "days_few is missing"),
        ("days_two", "{{count}}", "days_two is no plural form of ru, which has _"),
        ("days", "{{count}}", "days is no plural form of ru"),
        ("extra", "Da", "extra is not in the English"),
        ("days_one", "Den", "days_one has no placeholder, but needs {{count}}"),
        ("days_one", "{{ count }}", "days_one has {{ count }}, but needs {{count}}"),
        ("play", "{{card, whom}}", "but needs {{card}} in a card's form, <b>, </b>"),
        ("play", "<b></b>{{card}}", "play has {{card}}, <b>, </b>, but needs"),
        ("play", "<b></b>{{card, who}}", "play has {{card}} in a rank's form"),
        ("play", "<b></b>{{card, theCard}}", "in the undefined form theCard"),
        ("only", "{{ranks, who}}", "but needs {{ranks}} in a rank's form with `or`"),
        ("forms.whom.Q", None, "forms.whom.Q is missing, and play uses that form"),
        ("forms.whose.H", None, "forms.whose.H is missing, and forms.whom.A uses"),
        ("forms.whom.Q", "damu", "forms.whom.Q has no placeholder, but needs {{suit}}"),
        ("forms.spare.A", "tuzom", "forms.spare.A is used by no text"),
    ],
)
def test_a_fault_is_named(key, text, fault):
    words = {name: value for name, value in (RUSSIAN | {key: text}).items() if value}
    assert fault in faults(ENGLISH, words, "ru")[0]
