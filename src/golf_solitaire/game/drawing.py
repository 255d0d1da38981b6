"""Cards, tables and small charts as HTML, by which results draw themselves in a notebook.

Notebooks strip style sheets and scripts, so all is inline. Text takes the theme's own colour.
"""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

from golf_solitaire.game.cards import Card

SUIT_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
WIDTH, HEIGHT, GAP, OVERLAP = 44, 60, 8, 22  # Of cards, in pixels.
BAR_WIDTH, BAR_HEIGHT = 5, 28


class Markup(str):
    """A cell that is HTML already."""


def table(rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """The first row is the headings."""

    def cell(tag: str, content: object) -> str:
        text = content if isinstance(content, Markup) else escape(str(content))
        return f'<{tag} style="text-align:right;padding:2px 8px">{text}</{tag}>'

    lines = (
        f"<tr>{''.join(cell('td' if index else 'th', content) for content in row)}</tr>"
        for index, row in enumerate(rows)
    )
    title = f"<p>{escape(caption)}</p>" if caption else ""
    return f"{title}<table>{''.join(lines)}</table>"


def histogram(counts: Mapping[int, int], scores: range) -> Markup:
    """A bar for each score: green for a clear, grey for the rest."""
    bars = (
        f'<rect x="{index * BAR_WIDTH}" y="{BAR_HEIGHT - height:.1f}" width="{BAR_WIDTH - 1}" '
        f'height="{height:.1f}" fill="{"#2e9e5b" if score <= 0 else "#8a8f98"}"/>'
        for index, score in enumerate(scores)
        if (height := BAR_HEIGHT * counts.get(score, 0) / max(counts.values()))
    )
    label = f"Scores from {scores[0]} to {scores[-1]}"
    return Markup(_svg(len(scores) * BAR_WIDTH, BAR_HEIGHT, label, bars))


def table_top(
    columns: Sequence[Sequence[Card]],
    waste: Card | None,
    stock: Sequence[Card],
    rules: str,
    *,
    known: bool,
) -> str:
    """The columns over the stock and the waste. If `known`, the stock is listed in its order."""
    step = WIDTH + GAP
    foot = 3 * GAP + (max([1, *map(len, columns)]) - 1) * OVERLAP + HEIGHT + 2 * GAP
    width, height = GAP + max(len(columns), 4) * step, foot + HEIGHT + GAP
    shapes = [f'<rect width="{width}" height="{height}" rx="8" fill="#1d6b42"/>']
    for index, column in enumerate(columns):
        left = GAP + index * step
        shapes.append(_text(left + WIDTH // 2, 17, str(index + 1), "#fff", 12))
        shapes += [_card(left, 3 * GAP + row * OVERLAP, card) for row, card in enumerate(column)]
    shapes += [
        _outline(GAP, foot, "#27457a" if stock else "none"),
        _text(GAP + WIDTH // 2, foot + 36, str(len(stock)), "#fff", 16),
        _card(GAP + step, foot, waste) if waste else _outline(GAP + step, foot, "none"),
        _text(GAP + 3 * step - GAP // 2, foot + 36, rules, "#fff", 14),
    ]
    label = f"Columns: {'; '.join(' '.join(column) for column in columns)}. Waste: {waste or '-'}"
    listing = f"{'Stock, in order' if known else 'Unseen'}: {' '.join(map(_name, stock)) or 'none'}"
    return f"<div>{_svg(width, height, label, shapes)}<p>{escape(listing)}</p></div>"


def _name(card: Card) -> str:
    return card[:1].replace("T", "10") + SUIT_SIGNS.get(card[1:], card[1:])


def _card(left: int, top: int, card: Card) -> str:
    colour = "#c4161c" if card.endswith(("H", "D")) else "#111"
    return _outline(left, top, "#fff") + _text(left + WIDTH // 2, top + 17, _name(card), colour, 15)


def _outline(left: int, top: int, fill: str) -> str:
    size = f'width="{WIDTH}" height="{HEIGHT}" rx="5"'
    return f'<rect x="{left}" y="{top}" {size} fill="{fill}" stroke="#9aa"/>'


def _text(centre: int, base: int, text: str, colour: str, size: int) -> str:
    font = f'font-family="sans-serif" font-size="{size}" text-anchor="middle" fill="{colour}"'
    return f'<text x="{centre}" y="{base}" {font}>{escape(text)}</text>'


def _svg(width: int, height: int, label: str, shapes: Iterable[str]) -> str:
    size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
    return f'<svg {size} role="img" aria-label="{escape(label)}">{"".join(shapes)}</svg>'
