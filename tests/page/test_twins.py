"""The page's rules give what the Python ones give, which are the reference."""

import json
import subprocess
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest
from pydantic_core import to_jsonable_python as plain

from golf_solitaire.club.coach import findings
from golf_solitaire.club.history import archive, records
from golf_solitaire.club.history.merge import merge
from golf_solitaire.club.play import daily
from golf_solitaire.club.play.game import Kind, practice
from golf_solitaire.club.settings import Settings, settings_of
from golf_solitaire.engine.simple import simple_line
from golf_solitaire.game.deals import deal
from golf_solitaire.game.errors import GolfError
from golf_solitaire.game.rules import Rules
from golf_solitaire.web.play.views import calendar, game_summary, game_view, round_view
from tests.support.games import casual, played
from tests.support.histories import History, MemoryShelf, merged, played_history

HERE = Path(__file__).parent
SEEDS = range(100, 110)


def ask(questions):
    text = json.dumps(plain(questions))
    return json.loads(subprocess.check_output(["node", HERE / "twin.js"], input=text, text=True))


def within(page, reference):
    """The page's answer, without the fields that it has beside the reference's."""
    if isinstance(page, dict) and isinstance(reference, dict) and "id" in reference:
        return {name: within(page.get(name), value) for name, value in reference.items()}
    if isinstance(page, dict) and isinstance(reference, dict):
        return {name: within(value, reference.get(name)) for name, value in page.items()}
    if isinstance(page, list) and isinstance(reference, list) and len(page) == len(reference):
        return list(map(within, page, reference))
    return page


def with_deals_as_text(step):
    step = {name: step[name] for name in step.keys() - {"game", "refused", "fates"}}
    if step["do"].startswith("start"):
        wish = {name: value for name, value in step["with"][0].items() if value is not None}
        wish |= {"deal": str(wish["deal"])} if "deal" in wish else {}
        wish |= {"deals": list(map(str, wish["deals"]))} if "deals" in wish else {}
        step["with"] = [wish]
    return step | {"deals": list(map(str, step.get("deals", ())))}


def result_of(step, saved):
    if "game" not in step:
        return {name: step[name] for name in ("refused", "fates") if name in step}
    game = step["game"]
    (summary,) = records.in_context([game.summary], saved.summaries())
    view = {"view": game_view(game, summary, step["now"]).model_dump(exclude={"hint"})}
    if step["with"][1:2] != ["hint"]:
        return view
    # Only the API has `at_least`, which is always false.
    return view | {"hint": game.hint and game.hint.model_dump(exclude={"at_least"})}


def exported(saved):
    rounds = sorted(saved.rounds.values(), key=lambda one: (one.started_at, one.id))
    return by_id(
        json.loads(archive.write(settings_of(saved.choices), rounds, saved.games.values()))
    )


def by_id(document):
    """Games that were never touched have no order among themselves."""
    return document | {
        "games": {game["id"]: json.dumps(game, sort_keys=True) for game in document["games"]}
    }


def overview(saved, now):
    games = saved.summaries()
    flagged = records.in_context(games, games)
    cards = records.scorecards(saved.rounds.values(), flagged)
    dailies = [game for game in flagged if game.day]
    return {
        "games": {game.id: game_summary(game, now) for game in flagged},
        "unfinished": [game.id for game in records.unfinished(saved.open_games())],
        "records": records.records(games),
        "best_rounds": records.best_rounds(cards),
        "rounds": [round_view(card, records.best_rounds(cards), now) for card in cards],
        "calendars": [calendar(dailies, now, offset, None) for offset in (0, -300, 780)],
        "choices": saved.choices,
        "export": exported(saved),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_history_goes_the_same_way(seed):
    history, steps, results = History(seed), [], []
    for step in history.run(70):
        steps.append(with_deals_as_text(step))
        results.append(plain(result_of(step, history.shelves[step["device"]])))
    (page,) = ask([["history", steps, history.now]])

    for step, theirs, ours in zip(steps, page["results"], results, strict=True):
        assert within(theirs, ours) == ours, step
    for theirs, saved in zip(page["overviews"], history.shelves, strict=True):
        ours = plain(overview(saved, history.now))
        assert within(theirs | {"export": by_id(theirs["export"])}, ours) == ours


def test_the_daily_deal_is_the_same_everywhere():
    days = [date(2024, 12, 1) + timedelta(11 * n) for n in range(60)] + [date(1, 1, 1)]
    cases = [(day, rules) for day in days for rules in Rules]
    cases += [(*case, level) for case in cases[-6:] for level in daily.DAILY_LEVELS]
    assert ask([["daily", *case] for case in cases]) == [str(daily.daily_deal(*c)) for c in cases]


def test_the_simple_player_scores_alike():
    for rules in Rules:
        starts = [deal(number, rules) for number in range(1, 101)]
        scores = [start.play(simple_line(start)).score for start in starts]
        assert ask([["simple", start] for start in starts]) == scores


def read(text):
    saved = MemoryShelf()
    try:
        saved.store(merge(saved, archive.read(text.encode()).copies)[1])
    except GolfError:
        return "refused"
    return exported(saved)["games"]


def test_a_file_is_read_or_refused_alike_however_it_is_damaged():
    random, saved = Random(0), merged(*played_history(3, turns=30).shelves)
    whole = json.loads(archive.write(Settings(), saved.rounds.values(), saved.games.values()))
    texts = [(HERE.parent / "data" / "release-1.0" / "export.json").read_text(), "", "[]", "{"]
    for _ in range(120):
        document = deepcopy(whole)
        entries = document[random.choice(["games", "games", "rounds"])]
        entry, other = random.choice(entries), random.choice(entries)
        name = random.choice([*entry, *other, "score"])
        entry[name] = random.choice([other.get(name), other.get(name), None, "x", -1, [], 7])
        texts.append(json.dumps(document))

    answers = ask([["file", text] for text in texts])
    theirs = ["refused" if "refused" in answer else by_id(answer)["games"] for answer in answers]
    assert theirs == list(map(read, texts))
    assert 20 < Counter(map(str, theirs))["refused"] < 110


def test_cards_with_no_number_are_read_merged_and_refused_alike():
    hole = replace(played(casual(2), "3 d resign"), kind=Kind.LEAGUE, deal=None)
    other = replace(played(casual(2), "d d"), id="other", fork_of=hole.id, deal=None)
    games = hole, replace(other, kind=Kind.LEAGUE), practice("again", hole, 1, hole.started_at)
    whole = archive.write(Settings(), [], games).decode()
    swaps = ('"league"', '"casual"'), ("null", '"2"'), ("AS", "AH"), ('"decks":1', '"decks":2')
    texts = [whole, *(whole.replace(*swap) for swap in swaps)]
    answers = ask([["file", text] for text in texts])
    assert len(read(whole)) == 3 and by_id(answers[0])["games"] == read(whole)
    assert all("refused" in answer for answer in answers[1:])
    assert set(map(read, texts[1:])) == {"refused"}


def test_a_review_is_summed_up_alike():
    cases, ours = [], []
    for game in played(casual(2), "3 d 2 2 d d"), played(casual(3, decks=2), "d"):
        found, moves = findings.examine(game), len(game.hole.moves)
        cases += [["verdict", found, moves, False], ["verdict", found, moves, True]]
        ours += [
            findings.verdict(found, False),
            findings.verdict(findings.so_far(found, moves), True),
        ]
    assert ask(cases) == [note._asdict() for note in ours]
