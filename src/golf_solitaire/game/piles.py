"""The piles that a board file lists: PySol text, Solvitaire JSON or a KPatience save.

In text, every line is blank, a comment, a label with its cards, a column, or a title above all of
those. A line that is none of them is an error, because skipping it would give another game.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from golf_solitaire.game.cards import RANK_OF, RANKS, Card
from golf_solitaire.game.errors import BoardError
from golf_solitaire.game.rules import Rules

MAX_BYTES = 1_000_000
NO_CARD = ("-", "--", "–", "—")
FACE_DOWN = "??"
ONE_LINE = "put each pile on one line, with its label"

SUIT_LETTERS = str.maketrans("♣♧♠♤♥♡♦♢", "CCSSHHDD")
# Terminal colours, zero-width characters, marks that make a suit an emoji, and DOS's end of file.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\x1a]")
WORD = re.compile("[^\\s,;|\"'\u2018-\u201e[\\]]+")
COMMENT = re.compile("#|//|```")
# "Deck 2" and "Hole 3" are titles, so those labels need their colon.
LABEL = re.compile(
    r"\W*(?:(?P<stock>talon|stock|deck(?=:))|(?P<waste>foundations?|waste|hole(?=:))"
    r"|(?P<played>played)|(?P<layout>layout(?=\s*[:=]))|(?P<heading>tableau|columns|piles)(?=\W*$))"
    r"\b(?: pile\b)?\s*[:=]?",
    re.I,
)
UNKNOWN_LABEL = re.compile(r"[^\W\d_]{3}[\w ]{0,20}:")
COLUMN_MARK = re.compile(r"""[\s"']*(?:(?:col(?:umn)?\s*)?([1-9]|10)\s*(?::|[.)]\s)|:)""", re.I)
COUNT = re.compile(r"(\d{1,3})( cards?)?( left)?( \(?face[ -]down\)?)?", re.I | re.A)
# A title needs three letters in a row, a year, or two letters of another script. That word must
# not be a likely slip: cards run together, a card with a stray character, or a rank's name.
TITLE_WORD = re.compile(r"[^\W\d_]{3}|\d{4}|[^\W\0-\x7f]{2}")
SLIP = re.compile(
    ".?{0}+|{0}+.?|{0}..|jack|queen|king".format("((10|[2-9ATJQK])[CSHD♣♧♠♤♥♡♦♢]?)"), re.I
)
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"


class Pile(NamedTuple):
    """Cards as they were read, and where: "Line 3". A stock such as "5" has both readings."""

    place: str
    cards: tuple[Card, ...]
    face_down: int = 0


NO_PILE = Pile("", ())


class Piles(NamedTuple):
    """What a file says. A label that is missing, or a blank line among the columns, is NO_PILE."""

    columns: list[Pile]
    waste: Pile
    stock: Pile
    played: Pile
    layout: str | None = None
    title: str | None = None
    rules: Rules | None = None  # The rules of the program that saved the file, if it is known.


def read_piles(board: str | bytes, rows: bool) -> Piles:
    if not isinstance(board, str | bytes | bytearray):
        raise BoardError(f"Expected a board's text as str or bytes, not {type(board).__name__}")
    if len(board) > MAX_BYTES:
        raise BoardError("The input is over 1 MB, far too large for a board")
    text = board if isinstance(board, str) else board.decode(json.detect_encoding(board), "replace")
    if re.match("(?s).{0,16}\x07\0*PySolFC", text):  # The start of a pickle, which is never loaded.
        raise BoardError("This is a PySolFC saved game: use its File > Export current layout")
    # Normalising is quadratic in a run of combining accents, so it is done in short pieces.
    text = "".join(normalize("NFKC", text[at : at + 256]) for at in range(0, len(text), 256))
    lines = INVISIBLE.sub("", text).splitlines()
    if not any(map(str.strip, lines)):
        raise BoardError("The input is empty")
    # Comments become blank lines, so that errors still give the right line.
    code = "\n".join("" if COMMENT.match(line.lstrip()) else line for line in lines)
    if "<kpat-game" in code:
        return _kpatience_piles(code)
    return _json_piles(code) if re.match(r"[\s\[]*\{", code) else _text_piles(lines, rows)


def _card(word: object) -> Card | None:
    card = str(word).strip().translate(SUIT_LETTERS).upper().replace("10", "T")
    return card if card in RANK_OF else None


def _pile(place: str, words: Sequence[object]) -> Pile:
    cards = []
    for word in () if len(words) == 1 and words[0] in NO_CARD else words:
        if word in NO_CARD:
            raise BoardError(f"{place}: {word!r} is a gap; for a table typed in rows, give --rows")
        if not (card := _card(word)):
            raise BoardError(f"{place}: {word!r:.30} is not a card; write them like TC, 10♣ or 10")
        cards.append(card)
    return Pile(place, tuple(cards))


def _stock(place: str, words: Sequence[object], may_be_count: bool = True) -> Pile:
    if may_be_count and (count := COUNT.fullmatch(" ".join(map(str, words)))):
        return Pile(place, (rank,) if (rank := _card(count[0])) else (), int(count[1]))
    hidden = sum(word in (FACE_DOWN, "?") for word in words)
    if 0 < hidden < len(words):
        raise BoardError(f"{place}: give every card of the stock, or '{FACE_DOWN}' for every one")
    return Pile(place, (), hidden) if hidden else _pile(place, words)


def _text_piles(lines: list[str], rows: bool) -> Piles:
    labels: dict[str, tuple[str, list[str]]] = {}
    table: list[tuple[str, list[str]]] = []  # A blank line has no place.
    title, bare_label, written, last_column, is_closed = "", None, 0, "", False
    for number, whole_line in enumerate(lines, 1):
        place, line = f"Line {number}", COMMENT.split(whole_line, maxsplit=1)[0]
        start = LABEL.match(line) or COLUMN_MARK.match(line)
        label, words = start and start.lastgroup, WORD.findall(line, start.end() if start else 0)
        if not (start or words):
            table += [("", [])] if line == whole_line else []
        elif re.match(r"\s*rules\s*[:=]", line, re.I):
            raise BoardError(f"{place}: a board names no rules; give --rules, and remove this line")
        elif not (labels or written) and label in (None, "played") and _is_title(words):
            title, table = " ".join([title, *whole_line.split()]).lstrip()[:100], []
        elif label:
            if label in labels:
                raise BoardError(f"{place}: a second {label} line; give one board to a file")
            labels[label], is_closed = (place, words), written > 0
            if not written:
                table, bare_label = [], None if words or label == "heading" else place
        elif not start and (unknown := UNKNOWN_LABEL.match(line.lstrip())):
            known = "'Stock:', 'Waste:', 'Played:' or 'Layout:', and none for the table"
            raise BoardError(f"{place}: {unknown[0]!r} is not a label; use {known}")
        elif is_closed:
            advice = f"{ONE_LINE}, and start any other text with #"
            raise BoardError(f"{last_column}: cards apart from the other columns; {advice}")
        else:
            written, last_column = written + 1, place
            if start and start[1] and int(start[1]) != written:
                raise BoardError(f"{place}: expected column {written}; write it even if empty")
            table.append((place, words))
    # Under a label without cards, only a full table shows that the next line is a column.
    if bare_label and (written not in (0, 7, 9) or not all(at for at, _ in table[:written])):
        raise BoardError(f"{bare_label}: no cards; {ONE_LINE}, or write '-' if it is empty")
    columns = _from_rows(table) if rows else [_pile(*line) for line in table]
    if "waste" not in labels:
        raise BoardError("No waste card: add a line such as 'Foundations: JH', or 'Foundations: -'")
    stock, played = _stock(*labels.get("stock", ("", []))), _pile(*labels.get("played", ("", [])))
    layout = " ".join(labels["layout"][1]) if "layout" in labels else None
    return Piles(columns, _pile(*labels["waste"]), stock, played, layout, title or None)


def _is_title(words: list[str]) -> bool:
    """Tell "As played on Tuesday" and "Deal 2" from a line of cards with a slip in it."""
    has_word = any(TITLE_WORD.search(word) and not SLIP.fullmatch(word[:40]) for word in words)
    return has_word and 2 * sum(_card(word) is not None for word in words) <= len(words)


def _from_rows(table: list[tuple[str, list[str]]]) -> list[Pile]:
    """The columns of a table that was typed as it lies, top row first."""
    rows = [(place, words) for place, words in table if words]
    columns: list[list[Card]] = [[] for _ in rows[0][1]] if rows else []
    for depth, (place, words) in enumerate(rows):
        if len(words) != len(columns):
            raise BoardError(f"{place}: the top row is {len(columns)} wide; write -- for each gap")
        for column, word in zip(columns, words, strict=True):
            column += _pile(place, [word]).cards
            if word not in NO_CARD and len(column) <= depth:
                raise BoardError(f"{place}: {word} lies below a gap; type the top row first")
    return [Pile(f"Column {number}", tuple(cards)) for number, cards in enumerate(columns, 1)]


def _kpatience_piles(text: str) -> Piles:
    """A save lists states in order, each with the new places of the cards that it moved."""
    from xml.etree import ElementTree

    start = text.index("<kpat-game")  # Skipping the prolog also skips any entities that it defines.
    places: dict[Card, tuple[int, str]] = {}
    try:
        game = ElementTree.fromstring("\n" * text.count("\n", 0, start) + text[start:])
        if (name := game.attrib["game-type"]) != "golf":
            raise ValueError(f"its game is {name!r}")
        for state in game:
            for move in state:
                for index, card in enumerate(move, int(move.attrib["position"])):
                    rank = RANKS[RANK_WORDS.split().index(card.attrib["rank"])]
                    places[rank + card.attrib["suit"][:1].upper()] = index, move.attrib["pile"]
            if state.get("current") == "true":  # Any later states were undone.
                break
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise BoardError(f"Not a whole KPatience game of Golf: {error!s:.80}") from None
    names = ("talon", "waste", *(f"stack{index}" for index in range(7)))
    cards = sorted(places, key=places.__getitem__)
    stock, waste, *stacks = ([card for card in cards if places[card][1] == pile] for pile in names)
    columns = [_pile(f"Column {number}", stack) for number, stack in enumerate(stacks, 1)]
    top, played = _pile("The waste", waste[-1:]), _pile("The waste", waste[:-1])
    return Piles(columns, top, _pile("The talon", stock[::-1]), played, rules=Rules.QUEENS)


def _json_piles(text: str) -> Piles:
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
    waste = _pile('"hole"', [] if document["hole"] in (None, "") else [document["hole"]])
    stock, cards = NO_PILE, document.get("stock")
    if "stock" in document:
        is_count = isinstance(cards, str) and bool(COUNT.fullmatch(cards))
        words = [cards] if is_count else _listed('"stock"', cards)[::-1]
        stock = _stock('"stock"', words, is_count)
    gone = document.get("played")  # Other programs may keep a date or a count under this name.
    played = _pile('"played"', gone) if isinstance(gone, list) else NO_PILE
    return Piles(columns, waste, stock, played, document.get("layout"))


def _listed(place: str, cards: object) -> list[object]:
    if not isinstance(cards, list):
        raise BoardError(f"{place}: expected a list of cards")
    return cards


def _json_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {key.strip().lower().replace("_", " "): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise BoardError("The JSON gives one of its keys twice")
    return fields
