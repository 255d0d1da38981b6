"""The piles that a board file lists, in PySol text or Solvitaire JSON as people really write it."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from golf_solitaire.game.cards import DECK, RANK_OF, Card, fits_decks
from golf_solitaire.game.deals import LAYOUTS, WIDTHS, Layout
from golf_solitaire.game.errors import BoardError

MAX_BYTES = 1_000_000

LABELS = {
    **dict.fromkeys(("talon", "stock", "deck"), "stock"),
    **dict.fromkeys(("foundations", "foundation", "waste", "hole"), "waste"),
    "played": "played",
}
NO_CARD = ("-", "--", "–", "—")
FACE_DOWN = "??"

SUIT_LETTERS = str.maketrans("♣♧♠♤♥♡♦♢", "CCSSHHDD")
SEPARATORS = re.compile("[\\s,;|\"'\u2018-\u201e[\\]]+")
# Terminal colours, zero-width characters, marks that make a suit an emoji, and DOS's end of file.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\x1a]")
COMMENT = re.compile("#|//|```")
HEADING = re.compile(r"\s*(tableau|columns|piles)\s*:?\s*", re.I)
LABEL = re.compile(rf"\W*({'|'.join(LABELS)})\b\s*([:=]?)(.*)", re.I | re.A)
COLUMN_MARK = re.compile(r"""[\s"']*(?:(?:col(?:umn)?\s*)?([1-9]|10)\s*(?::|[.)]\s)|:)(.*)""", re.I)
COUNT = re.compile(r"(\d{1,3})( cards?)?( left)?( \(?face[ -]down\)?)?", re.I | re.A)
LONG_WORD = re.compile(r"[^\W\d]{3}")


class Pile(NamedTuple):
    """Cards as they were read, and where: "Line 3". A stock such as "5" has both readings."""

    place: str
    cards: tuple[Card, ...]
    face_down: int = 0


NO_PILE = Pile("", ())


class Piles(NamedTuple):
    columns: list[Pile]
    waste: Pile
    stock: Pile
    played: Pile


def read_piles(board: str | bytes, layout: Layout | None) -> Piles:
    if not isinstance(board, str | bytes | bytearray):
        raise BoardError(f"Expected a board's text as str or bytes, not {type(board).__name__}")
    if len(board) > MAX_BYTES:
        raise BoardError("The input is over 1 MB, far too large for a board")
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", _decoded(board)))
    if not text.strip():
        raise BoardError("The input is empty")
    lines = text.splitlines()
    # Comments become blank lines, so that errors still give the right line.
    code = "\n".join("" if COMMENT.match(line.lstrip()) else line for line in lines)
    is_json = re.match(r"[\s\[]*\{", code)
    return _json_piles(code, layout) if is_json else _text_piles(lines, layout)


def _decoded(board: str | bytes) -> str:
    if isinstance(board, str):
        return board
    if board.startswith((b"\xff\xfe", b"\xfe\xff")) or b"\0" in board[:4]:
        encoding = json.detect_encoding(board)  # UTF-16 or UTF-32, with or without a mark.
        return board.decode(encoding, errors="replace")
    try:
        return board.decode()
    except UnicodeDecodeError:
        return board.decode("cp1252", errors="replace")


def _card(word: str) -> Card | None:
    card = word.translate(SUIT_LETTERS).upper().replace("10", "T")
    return card if card in RANK_OF else None


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _pile(place: str, words: Sequence[object]) -> Pile:
    cards = []
    for word in words:
        if word in NO_CARD:
            continue
        card = _card(word.strip()) if isinstance(word, str) else None
        if card is None:
            raise BoardError(f"{place}: {word!r:.30} is not a card; write them like TC, 10♣ or 10")
        cards.append(card)
    return Pile(place, tuple(cards))


def _stock(place: str, words: Sequence[object]) -> Pile:
    hidden = sum(word in (FACE_DOWN, "?") for word in words)
    if 0 < hidden < len(words):
        raise BoardError(f"{place}: give every card of the stock, or '{FACE_DOWN}' for every one")
    return Pile(place, (), hidden) if hidden else _pile(place, words)


def _stock_line(place: str, words: list[str]) -> Pile:
    if count := COUNT.fullmatch(" ".join(words)):
        rank = _card(count[0])
        return Pile(place, (rank,) if rank else (), int(count[1]))
    return _stock(place, words)


def _text_piles(lines: list[str], layout: Layout | None) -> Piles:
    labelled: dict[str, Pile] = {}
    rows: list[Pile | None] = []  # None is a blank line.
    written, has_suits = 0, _has_suits(lines)
    for number, whole_line in enumerate(lines, 1):
        place, line = f"Line {number}", COMMENT.split(whole_line)[0]
        words = _words(line)
        label, mark = LABEL.match(line), COLUMN_MARK.match(line)
        is_first = not (labelled or written or mark)
        if not words and not mark and line == whole_line:
            rows.append(None)
        elif label and _is_label(label, is_first):
            name = LABELS[label[1].lower()]
            if name in labelled:
                raise BoardError(f"{place}: a second {name} line; give one board to a file")
            labelled[name] = (_stock_line if name == "stock" else _pile)(place, _words(label[3]))
            rows = rows if written else []  # Blank lines above are not columns.
        elif not words and not mark:
            continue  # A comment.
        elif HEADING.fullmatch(line) or (is_first and _is_title(words, has_suits)):
            rows = rows if written else []  # Nor are those above a title.
        else:
            written += 1
            if mark and mark[1] and int(mark[1]) != written:
                raise BoardError(f"{place}: expected column {written}; write it even if empty")
            rows.append(_pile(place, _words(mark[2]) if mark else words))
    if "waste" not in labelled:
        raise BoardError("No waste card: add a line such as 'Foundations: JH', or 'Foundations: -'")
    waste, stock = labelled["waste"], labelled.get("stock", NO_PILE)
    cards = [card for pile in (*rows, waste) if pile for card in pile.cards]
    is_whole = len(cards) + (stock.face_down or len(stock.cards)) == len(DECK)
    if is_whole and fits_decks(cards, 1) and not layout:  # Then no column is empty.
        rows = [row for row in rows if row]
    return Piles(_numbered(rows, layout), waste, stock, labelled.get("played", NO_PILE))


def _has_suits(lines: list[str]) -> bool:
    cards = [_card(word) for line in lines for word in _words(COMMENT.split(line)[0])]
    return 2 * sum(card in DECK for card in cards) >= sum(card is not None for card in cards)


def _is_label(label: re.Match[str], is_first: bool) -> bool:
    """Tells "Hole: 3" and "Stock 16" from titles such as "Hole 3" and "Played: 3 May"."""
    name, words = label[1].lower(), _words(label[3])
    if name == "played":
        return not is_first or (not _is_title(words, has_suits=False) if words else bool(label[2]))
    if label[2] or _mostly_suited(words):
        return True
    is_hidden = words[0] in (FACE_DOWN, "?") or COUNT.fullmatch(" ".join(words))
    is_pile = is_hidden or not _is_title(words, has_suits=False)
    return bool(is_pile) and not (is_first and name in ("hole", "deck"))


def _is_title(words: list[str], has_suits: bool) -> bool:
    """Tells "As played on Tuesday" and "Deal 2" from a line of cards with a slip in it."""
    if _mostly_suited(words):
        return False
    cards = sum(_card(word) is not None for word in words)
    if has_suits:
        return not 1 < cards == len(words)
    return not cards or (2 * cards <= len(words) and any(map(LONG_WORD.search, words)))


def _mostly_suited(words: list[str]) -> bool:
    return 2 * sum(word in NO_CARD or _card(word) in DECK for word in words) >= len(words)


def _numbered(rows: list[Pile | None], layout: Layout | None) -> list[Pile]:
    """The columns, given that a blank line may be an empty one or may mean nothing."""
    written = [row for row in rows if row]
    width = _width(written, layout)
    if len(written) == width and (layout or width in (each.columns for each in LAYOUTS.values())):
        return written
    if not written and len(rows) < width:
        raise BoardError("No columns: give a line of cards for each, or ':' for an empty one")
    # Spare lines at the end are harmless, unless the columns could as well start a line later.
    if written and (any(rows[width:]) or (rows[0] is None and len(rows) > width)):
        raise BoardError(
            f"{written[0].place} onwards: the blank lines could number the columns in more than "
            "one way; write ':' for each empty column"
        )
    return [row or NO_PILE for row in rows[:width]]


def _width(columns: list[Pile], layout: Layout | None) -> int:
    """The most columns that the game can have, given those that were written out."""
    limit, owner = (layout.columns, layout) if layout else (WIDTHS[-1], "Golf")
    if len(columns) > limit:
        raise BoardError(f"{columns[limit].place}: too many columns; {owner} has at most {limit}")
    return limit if layout else max(len(columns), LAYOUTS[1].columns)


def _json_piles(text: str, layout: Layout | None) -> Piles:
    text = re.sub(r",(?=\s*[\]}])", "", text)  # A comma after the last item.
    try:
        document = json.loads(text, object_pairs_hook=_json_object, parse_int=str)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise BoardError(f"Line {error.lineno}: broken JSON: {cause}") from None
    except RecursionError:
        raise BoardError("The JSON is nested too deeply to be a board") from None
    if not isinstance(document, dict) or not isinstance(document.get("tableau piles"), list):
        raise BoardError('The JSON needs "tableau piles", a list of lists of cards')
    if "hole" not in document:
        raise BoardError('No waste card: the JSON needs "hole", a card or null')

    places = ((f"Pile {n}", cards) for n, cards in enumerate(document["tableau piles"], 1))
    columns = [_pile(place, _listed(place, cards)) for place, cards in places]
    _width(columns, layout)
    hole = document["hole"]
    waste = _pile('"hole"', [] if hole in (None, "") else [hole])
    stock = _json_stock('"stock"', document["stock"]) if "stock" in document else NO_PILE
    gone = document.get("played")  # Other programs may keep a date or a count under this name.
    played = _pile('"played"', gone) if isinstance(gone, list) else NO_PILE
    return Piles(columns, waste, stock, played)


def _json_stock(place: str, cards: object) -> Pile:
    if isinstance(cards, str) and (count := COUNT.fullmatch(cards)):
        return Pile(place, (), int(count[1]))
    return _stock(place, _listed(place, cards)[::-1])


def _listed(place: str, cards: object) -> list[object]:
    if not isinstance(cards, list):
        raise BoardError(f"{place}: expected a list of cards")
    return cards


def _json_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {key.strip().lower().replace("_", " "): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise BoardError("The JSON gives one of its keys twice")
    return fields
