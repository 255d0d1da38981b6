"""The names that members type, and which of them a reader could not tell apart."""

import re
import unicodedata
from functools import cache

from golf_solitaire.club.refusals import require

# Pasting brings these along unseen, and they would turn the text after a name around.
_DIRECTIONS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
# Blank on a screen, though neither spaces nor format characters: the rest of what Unicode calls
# default ignorable, such as variation selectors and fillers, and three empty symbols.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8"
    "\U000e0000-\U000e0fff\u2800\ufffc\U0001d159]"
)


def tidied(typed: str, longest: int, refusal: str) -> str:
    require(len(typed) <= 10 * longest, refusal, most=longest)
    name = " ".join(unicodedata.normalize("NFC", typed).translate(_DIRECTIONS).split())
    is_text = not any(unicodedata.category(sign) in ("Cc", "Cs") for sign in name)
    require(is_text and _visible(name) and len(name) <= longest, refusal, most=longest)
    return name


def look_alike(one: str, other: str) -> bool:
    """Whatever their case, width, script or invisible characters."""
    return not _looks(one).isdisjoint(_looks(other))


def _looks(name: str) -> set[str]:
    """Two, since a capital I is both an i in another case and the image of an l."""
    seen = _visible(name)
    return {_shapes(seen.casefold()), _shapes(_shapes(seen).casefold())}


def _visible(name: str) -> str:
    signs = _BLANK.sub("", unicodedata.normalize("NFKD", name))
    kept = "".join(sign for sign in signs if unicodedata.category(sign) not in ("Cf", "Zs"))
    return unicodedata.normalize("NFD", kept)  # Accents that a blank kept apart, in their order.


def _shapes(text: str) -> str:
    return unicodedata.normalize("NFD", text.translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Unicode's confusable characters (UTS 39), each with the one that stands for its group."""
    from confusable_homoglyphs.confusables import confusables_data  # 15 MB, so not before.

    # It lists each pair both ways, and puts right-to-left signs between marks.
    alike = {
        sign.strip("\u200e"): [one["c"].strip("\u200e") for one in others]
        for sign, others in confusables_data.items()
    }
    single = {sign: others[0] for sign, others in alike.items() if len(sign) == len(others) == 1}
    # In a group of two, each names the other.
    return {ord(a): b for a, b in single.items() if single.get(b) != a or b < a}
