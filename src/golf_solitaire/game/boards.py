"""Board files: PySol text and Solvitaire JSON, read as people really write them."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from golf_solitaire.game.cards import DECK, Card
from golf_solitaire.game.deals import LAYOUTS, decks_of
from golf_solitaire.game.errors import BoardError, GolfError
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import cards_of

MAX_BYTES = 1_000_000

STOCK_LABELS = ("talon", "stock", "deck")
WASTE_LABELS = ("foundations", "foundation", "waste", "hole")
NO_CARD = ("-", "--", "–", "—")

SUIT_LETTERS = str.maketrans("♣♧♠♤♥♡♦♢", "CCSSHHDD")
SEPARATORS = re.compile("[\\s,;|\"'\u2018-\u201e[\\]]+")
# Terminal colours, zero-width characters, marks that make a suit an emoji, and DOS's end of file.
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff\x1a]")
COMMENT = re.compile("#|//|```")
HEADING = re.compile(r"\s*(tableau|columns|piles)\s*:?\s*", re.I)
LABEL = re.compile(rf"\W*({'|'.join(STOCK_LABELS + WASTE_LABELS)})\b\s*([:=]?)(.*)", re.I | re.A)
COLUMN_MARK = re.compile(r"""[\s"']*(?:(?:col(?:umn)?\s*)?([1-9])\s*(?::|[.)]\s)|:)(.*)""", re.I)


class Format(StrEnum):
    PYSOL = "pysol"
    SOLVITAIRE = "solvitaire"


class Pile(NamedTuple):
    """Cards as they were read, and where: "Line 3"."""

    place: str
    cards: tuple[Card, ...]


NO_PILE = Pile("", ())


class Piles(NamedTuple):
    columns: list[Pile]
    waste: Pile
    stock: Pile


def parse_board(
    board: str | bytes, rules: Rules | str = Rules.CLASSIC, decks: int | None = None
) -> Position:
    """Read PySol text or Solvitaire JSON, from the deal or from mid-game.

    A board is one deck unless it has nine columns or `decks` is 2. Raises BoardError, which
    names the cause and the line, for anything that is not a board.
    """
    if decks is not None and decks not in LAYOUTS:
        raise GolfError(f"Golf is played with 1 or 2 decks, not {decks!r}")
    if len(board) > MAX_BYTES:
        raise BoardError("The input is over 1 MB, far too large for a board")
    text = unicodedata.normalize("NFKC", INVISIBLE.sub("", _decoded(board)))
    if not text.strip():
        raise BoardError("The input is empty")
    lines = text.splitlines()
    # Comments become blank lines, so that errors still give the right line.
    code = "\n".join("" if COMMENT.match(line.lstrip()) else line for line in lines)
    is_json = re.match(r"[\s\[]*\{", code)
    return _position(_json_piles(code, decks) if is_json else _text_piles(lines, decks), rules)


def format_board(position: Position, format: Format | str = Format.PYSOL) -> str:
    """A position as text that `parse_board` and other Golf solvers read."""
    if format not in tuple(Format):
        raise GolfError(f"Unknown format {format!r}: choose {', '.join(Format)}")
    if format == Format.SOLVITAIRE:
        piles = {"tableau piles": position.columns, "stock": position.stock[::-1]}
        return json.dumps({**piles, "hole": position.waste}).replace('"T', '"10') + "\n"
    # Other solvers want a blank line for an empty column, but two decks must show nine lines.
    empty = "" if decks_of(position.columns) == 1 else ":"
    lines = [
        " ".join(("Talon:", *position.stock)),
        f"Foundations: {position.waste or '-'}",
        *(" ".join(column) or empty for column in position.columns),
    ]
    return "\n".join(lines) + "\n"


def absent_cards(position: Position) -> list[Card]:
    """The cards that a position does not show, which must be covered on the waste."""
    pack = Counter(DECK * decks_of(position.columns))
    return list((pack - Counter(cards_of(position))).elements())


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
    return card if card in DECK else None


def _words(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


def _pile(place: str, words: Sequence[object]) -> Pile:
    cards = []
    for word in words:
        if word in NO_CARD:
            continue
        card = _card(word.strip()) if isinstance(word, str) else None
        if card is None:
            raise BoardError(f"{place}: {word!r:.30} is not a card; write them like TC or 10♣")
        cards.append(card)
    return Pile(place, tuple(cards))


def _text_piles(lines: list[str], decks: int | None) -> Piles:
    labelled: dict[str, Pile] = {}
    rows: list[Pile | None] = []  # None is a blank line.
    written = 0
    for number, whole_line in enumerate(lines, 1):
        place, line = f"Line {number}", COMMENT.split(whole_line)[0]
        words = _words(line)
        label, mark = LABEL.match(line), COLUMN_MARK.match(line)
        if not words and not mark and line == whole_line:
            rows.append(None)
        elif label and (label[2] or _mostly_cards(_words(label[3]))):
            name = "stock" if label[1].lower() in STOCK_LABELS else "waste"
            if name in labelled:
                raise BoardError(f"{place}: a second {name} line; give one board to a file")
            labelled[name] = _pile(place, _words(label[3]))
            rows = rows if written else []  # Blank lines above are not columns.
        elif not words and not mark:
            continue  # A comment.
        elif HEADING.fullmatch(line) or not (labelled or written or mark or _mostly_cards(words)):
            rows = rows if written else []  # Nor are those above a title.
        else:
            written += 1
            if mark and mark[1] and int(mark[1]) != written:
                raise BoardError(f"{place}: expected column {written}; write it even if empty")
            rows.append(_pile(place, _words(mark[2]) if mark else words))
    if "waste" not in labelled:
        raise BoardError("No waste card: add a line such as 'Foundations: JH', or 'Foundations: -'")
    return Piles(_numbered(rows, decks), labelled["waste"], labelled.get("stock", NO_PILE))


def _mostly_cards(words: list[str]) -> bool:
    """Tells a line with a slip in it from a title such as "As played on Tuesday"."""
    return 2 * sum(word in NO_CARD or _card(word) is not None for word in words) >= len(words)


def _numbered(rows: list[Pile | None], decks: int | None) -> list[Pile]:
    """The columns, given that a blank line may be an empty one or may mean nothing."""
    written = [row for row in rows if row]
    width = _width(written, decks)
    if len(written) == width:
        return written
    if not written and len(rows) < width:
        raise BoardError("No columns: give a line of cards for each, or ':' for an empty one")
    # Spare lines at the end are harmless, unless the columns could as well start a line later.
    if written and (any(rows[width:]) or (rows[0] is None and len(rows) > width)):
        raise BoardError(
            f"{written[0].place} onwards: the blank lines could number the columns in more than "
            "one way; write ':' for each empty column"
        )
    return [row or NO_PILE for row in rows[:width]] + [NO_PILE] * (width - len(rows))


def _width(columns: list[Pile], decks: int | None) -> int:
    """How many columns the game has, given those that were written out."""
    width = LAYOUTS[decks or (2 if len(columns) >= LAYOUTS[2].columns else 1)].columns
    if len(columns) > width:
        raise BoardError(
            f"{columns[width].place}: too many columns; one deck has {LAYOUTS[1].columns} "
            f"and two decks have {LAYOUTS[2].columns}"
        )
    return width


def _json_piles(text: str, decks: int | None) -> Piles:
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

    def pile(place: str, cards: object) -> Pile:
        if not isinstance(cards, list):
            raise BoardError(f"{place}: expected a list of cards")
        return _pile(place, cards)

    columns = [pile(f"Pile {n}", cards) for n, cards in enumerate(document["tableau piles"], 1)]
    columns += [NO_PILE] * (_width(columns, decks) - len(columns))
    hole = document["hole"]
    waste = _pile('"hole"', [] if hole in (None, "") else [hole])
    stock = pile('"stock"', document.get("stock", []))
    return Piles(columns, waste, stock._replace(cards=stock.cards[::-1]))


def _json_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {key.strip().lower().replace("_", " "): value for key, value in pairs}
    if len(fields) < len(pairs):
        raise BoardError("The JSON gives one of its keys twice")
    return fields


def _position(piles: Piles, rules: Rules | str) -> Position:
    columns = tuple(column.cards for column in piles.columns)
    decks = decks_of(columns)
    waste = piles.waste.cards[0] if piles.waste.cards else None
    limits = [
        (piles.stock, "the stock", LAYOUTS[decks].stock + (waste is None)),
        (piles.waste, "the top of the waste", 1),
        *((column, "a column", LAYOUTS[decks].height) for column in piles.columns),
    ]
    places: dict[Card, list[str]] = {}
    for (place, cards), name, limit in limits:
        if len(cards) > limit:
            raise BoardError(f"{place}: {len(cards)} cards, but {name} holds at most {limit}")
        for card in cards:
            earlier = places.setdefault(card, [])
            if len(earlier) == decks:
                others = " and ".join(other.lower() for other in earlier if other != place)
                also = f", also in {others}" if others else ""
                raise BoardError(f"{place}: duplicate card {card}{also}")
            earlier.append(place)
    return Position(columns, waste, piles.stock.cards, Rules(rules))
