"""How hard a deal is for a person, and finding a deal of a grade."""

from typing import Literal, TypeAlias, get_args

from golf_solitaire.engine.protocol import deal_words, position_numbers
from golf_solitaire.engine.questions import ask
from golf_solitaire.game.deals import LAST_DEAL, LAYOUTS, shuffled
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import Position
from golf_solitaire.game.rules import Rules
from golf_solitaire.game.validation import layout_of

Grade: TypeAlias = Literal["easy", "medium", "hard", "unwinnable"]
GRADES: tuple[Grade, ...] = get_args(Grade)


def grade(position: Position) -> Grade:
    if (layout := layout_of(position)) not in LAYOUTS.values():
        raise GolfError(
            f"The {layout} layout has no grades: they are for {LAYOUTS[1]}, "
            f"and for {LAYOUTS[2]} with two decks"
        )
    return GRADES[ask("grade", position_numbers(position, layout)).whole()]


def find_deal(wanted: Grade, rules: Rules, decks: int, first: int) -> int:
    """The number of a deal of that grade: `first` or one soon after, going round from the last."""
    shuffled(first, decks)  # Refuses what is not a deal.
    if wanted not in (choices := GRADES if decks == 1 else GRADES[:1]):
        raise GolfError(f"Cannot deal by the grade {wanted!r}: choose {', '.join(choices)}")
    question = [decks, *deal_words(first), list(Rules).index(Rules(rules)), GRADES.index(wanted)]
    number = first + ask("find_deal", question).whole()
    return number if number <= LAST_DEAL else find_deal(wanted, rules, decks, 1)
