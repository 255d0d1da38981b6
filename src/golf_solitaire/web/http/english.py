"""The API's sentences, made from the club's codes and facts. The page has words of its own."""

from typing import Any

from pydantic import TypeAdapter

from golf_solitaire.club.coach.findings import Findings
from golf_solitaire.club.play.hints import Hint
from golf_solitaire.club.refusals import Note, RefusedError
from golf_solitaire.engine.review import Review, summary
from golf_solitaire.game.cards import RANK_NAMES, RANKS
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.position import DRAW

_AGAIN = "try again in a moment"

REFUSALS = {
    403: {
        "foreign_host": "This server answers to localhost, not to the Host {host!r}",
        "foreign_origin": "Writes from another origin are refused",
        "exact_is_off": "Exact reviews are turned off on this server",
        "founder_only": "Only the league's founder can do that",
    },
    404: {
        "no_leagues": "This server has one player, so it has no leagues",
        "no_league": "You are in no such league",
        "no_member": "This league has no such member",
        "no_hole": "This league has no hole on {day}",
        "wrong_invite": "This invitation is cut short or was renewed, or its league has closed",
        "no_game": "You have no such game",
        "no_round": "You have no such round",
        "no_review": "These moves have not been reviewed yet",
        "wrong_code": "No player has that recovery code",
        "one_player": "This server has one player, so it has no recovery codes",
    },
    408: {"body_cut_short": "The body did not arrive whole"},
    409: {
        "stale": "The game is not at version {version}: read it again",
        "overtaken": "Your data changed during the request: try again",
    },
    413: {
        "body_too_large": "The body is over {kilobytes} KB",
        "file_too_large": "The file is over this server's limit of {megabytes} MB (--quota-mb)",
        "quota_full": "A player may store {megabytes} MB of games here, and this would pass that",
        "sync_too_large": "A sync holds at most {families} games or rounds and {kilobytes} KB",
    },
    422: {
        # Requests.
        "malformed": "{problems}",
        "not_json": "This is not valid JSON: {reason}",
        "send_json": "Send the body as JSON, with Content-Type: application/json",
        "too_deep": "This is nested too deeply",
        # Play.
        "game_over": "This game is over: it was {status}",
        "set_aside": "This copy was set aside by a merge: it can only be reviewed or practised",
        "not_an_action": "{action!r} is not an action: give a column number, d, "
        "undo, redo, restart, hint or resign",
        "nothing_to_undo": "There is no move to undo",
        "nothing_to_redo": "There is no move to redo",
        "cannot_undo": "Cannot undo {count} moves when {most} were made",
        "cannot_redo": "Cannot redo {count} moves when {most} were undone",
        "no_hints_left": "All {most} hints are used",
        "nothing_to_hint": "There is no move to hint at: undo first",
        "too_many_actions": "A game takes at most {most} actions: start a new one",
        "too_few_moves": "That game has {made} moves, so it cannot resume after {wanted}",
        "review_is_no_action": "A review is not an action: it has a route of its own",
        "review_needs_consent": "This game is open, and a review shows its stock: send mark_helped",
        "exact_is_one_deck": "Exact reviews are for one deck only",
        "deal_and_daily": "Give a deal or a daily date, not both",
        "grade_and_deal": "A grade cannot go with a deal, and a daily deal's can be easy or medium",
        "grade_is_one_deck": "Two decks have no grade but easy",
        "cannot_replace_hole": "A new game cannot replace a hole of a round",
        "day_not_begun": "{day} has not begun anywhere on Earth",
        "daily_is_one_deck": "The daily deal is played with one deck",
        "nine_deals": "A round needs 9 different deals",
        "round_over": "This round is {status}",
        "hole_out_of_turn": "Finish or resign hole {hole} first",
        # Leagues.
        "bad_name": "A league's name needs 1 to {most} characters, and no control characters",
        "bad_nickname": "A nickname needs 1 to {most} characters, and no control characters",
        "nickname_taken": "Someone in this league already has that nickname, or its look-alike",
        "bad_time_zone": "{given!r} is not an IANA time zone, such as Europe/Paris",
        "league_full": "A league has at most {most} members",
        "too_many_leagues": "A player is in at most {most} leagues: leave one first",
        "one_try": "A league's hole has no undo, restart or hint: give a column, d or resign",
        "day_closed": "This hole's day has closed",
        "still_sealed": "This hole is sealed until its day closes",
        # Files and syncs.
        "empty_file": "The file is empty",
        "not_an_export": "The file is not an export of Golf solitaire",
        "newer_file": "The file has format version {version}, from a newer release: upgrade",
        "bad_round": "Round {number} ({id}): {cause}",
        "bad_game": "Game {number} ({id}): {cause}",
        "twice": "it appears twice",
        "wrong_cards": "its cards are not those of deal {deal}",
        "bad_log": "{entry!r} is not a log entry, which looks like 5@1200",
        "log_backwards": "the times in its log run backwards",
        "log_too_long": "it has more than {most} actions",
        "lines_and_decks": "its lines and decks disagree",
        "unfinished_line": "one of its lines stops before the end",
        "kind_and_day": "its kind and day disagree",
        "kind_and_deal": "only a league's hole has no deal number",
        "not_a_deck": "its cards are not one whole deck",
        "wrong_daily": "it is not the deal of {day}",
        "stray_hole": "only a hole of a round can name a round",
        "missing_round": "its round is not in the file",
        "wrong_hole": "it is not hole {hole} of its round",
        "missing_first_hole": "its first hole is missing",
        "hole_too_early": "hole {hole} follows a missing or unfinished hole",
        "wrong_family": "A family holds the copies of one game or round, under its id",
    },
    429: {
        "too_fast": "Too many requests from this {who}: the limit is {per_second} a second",
        "too_costly": f"Your other requests are taking your share of the server: {_AGAIN}",
        "too_many_players": "One address may bring {most} new players or devices a day: try later",
        "too_many_holes": "That is more than the {most} league holes allowed in a day: try later",
        "address_full": "One address may store {megabytes} MB a day: try again later",
        "busy": f"The server is busy with {{work}}: {_AGAIN}",
    },
    500: {"server_failed": "The server failed: its log has the cause"},
    503: {
        "overloaded": f"The server has more requests than it can serve: {_AGAIN}",
        "stopping": f"The server is stopping: {_AGAIN}",
        "no_room_for_upload": "The server has no room for this upload: its log has the cause",
        "database_away": f"The database is full, locked or unreachable: {_AGAIN}",
    },
}
STATUS = {code: status for status, sentences in REFUSALS.items() for code in sentences}

FAILURES = {
    "no_memory": "The server has too little free memory for an exact review",
    "interrupted": "The exact review was stopped by a restart of the server",
    "crashed": "The exact review failed: the server's log has the cause",
}

_DRAWS = {
    "draw": "Draw a card.",
    "draw_to_win": "Draw, although a card fits: playing now loses the win.",
    "draw_to_score": "Draw, although a card fits: playing now gives a worse golf score.",
    "draw_on_line": "Draw, although a card fits: the best line found starts with a draw.",
    "draw_on_average": "Draw, although a card fits: on average it is worth more later.",
}
_VERDICTS = {True: "", False: "No win is left. ", None: "The solver found no win from here. "}


def of_error(error: GolfError) -> str:
    if not isinstance(error, RefusedError):
        return str(error)
    facts: dict[str, Any] = dict(error.facts)
    if error.cause:
        facts["cause"] = of_error(error.cause)
    facts["problems"] = "; ".join(
        f"{problem['field'] or 'The document'}: {problem['reason']}"
        for problem in facts.get("problems", ())
    )
    return REFUSALS[STATUS[error.code]][error.code].format(**facts)


def of_hint(hint: Hint) -> str:
    if hint.code == "only_move":
        move = "draw a card" if hint.move == DRAW else f"play from column {hint.move}"
        return f"There is only one move: {move}."
    verdict = _VERDICTS[hint.winnable] if hint.adviser == "solver" else ""
    if hint.code != "play":
        return verdict + _DRAWS[hint.code]
    rank = RANK_NAMES[RANKS.index(hint.args["rank"])]
    return f"{verdict}Play the {rank} from column {hint.args['column']}."


def of_review(findings: Findings, verdict: Note) -> str:
    facts = {name: str(value).replace("-", "−") for name, value in verdict.args.items()}
    if verdict.code == "split_so_far":
        luck = verdict.args["luck"]
        return (
            f"Expected {facts['expected']}. So far luck has {'cost' if luck > 0 else 'saved'} you "
            f"{abs(luck)} and decisions have cost {facts['cost']}: "
            f"expect {facts['score']} from here."
        )
    return summary(_REVIEW.validate_python(findings.model_dump()))


_REVIEW = TypeAdapter(Review)
