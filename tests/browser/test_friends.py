"""Challenges and leagues, between players who each have a browser of their own."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from golf_solitaire.engine.grades import find_deal
from tests.support.browser import running_club
from tests.support.clock import DAY
from tests.support.leagues import line_to, sealed_start, winning_line
from tests.support.players import losing_line

FROZEN = json.loads((Path(__file__).parents[1] / "data" / "challenge-links.json").read_text())


def copied_link(table):
    expect(table.press("Copy link").sheet.get_by_role("status")).to_contain_text("Paste it")
    return table.clipboard().split()[-1].removeprefix(table.url)


def is_accessible(table):
    """In both themes, which differ only in colour."""
    table.page.emulate_media(color_scheme="dark")
    assert table.violations(["color-contrast", "link-in-text-block"]) == []
    table.page.emulate_media(color_scheme="light")
    assert table.violations() == []
    return True


def cells(table, title):
    return table.sheet.get_by_role("row", name=title).get_by_role("cell")


def resign(table):
    table.page.locator("#deal").click()
    return table.press("Resign").answer("Resign")


def test_a_lost_hole_is_sent_beaten_and_answered(visit):
    # Short games, since a whole one takes seconds to review.
    ann = resign(visit("?deal=2").type("d"))
    score = ann.counters()[0]
    ann.press("Challenge").sheet.get_by_label("nickname").fill("<i>Ann")
    assert is_accessible(ann)
    link = copied_link(ann)
    assert f"Score: {score}, unaided." in ann.clipboard()

    ann.close_sheet()
    expect(ann.go(link).sheet).to_contain_text("your own play")
    ann.answer("OK")

    bob = visit(f"{link}。")
    expect(bob.sheet).to_contain_text(re.compile(f"<i>Ann. challenges you.*Score{score}.*unaided"))
    assert is_accessible(bob)
    expect(bob.go().press("Play the same cards").go().message).to_contain_text(f"scored {score}")
    resign(bob.type("d").press("Undo").type("3"))
    margin = score - bob.counters()[0]
    expect(bob.result).to_contain_text(f"You win by {margin}.")
    expect(bob.press("Compare").sheet).to_contain_text(f"You win by {margin}.")
    expect(bob.sheet).to_contain_text("You had help")
    expect(cells(bob, "Unaided")).to_have_text(["No", "Yes"])
    expect(cells(bob, "Decisions")).to_have_text([re.compile(r"^\+?\d+\.\d$")] * 2)
    assert is_accessible(bob)
    expect(bob.press("Watch their play").sheet.locator(".caption")).to_contain_text("1. Draw")
    assert is_accessible(bob)
    bob.close_sheet()

    # The reply is pasted whole, as into an installed app, by a sender who has since tried again.
    copied_link(bob.press("Send a reply"))
    resign(ann.go("?deal=2").type("3")).page.locator("#deal").click()
    ann.sheet.get_by_label("Paste the link").fill(f"<{bob.clipboard()}>")
    expect(ann.press("Open").sheet).to_contain_text(f"Your friend wins by {margin}.")
    ann.close_sheet()
    ann.close_sheet()
    expect(ann.go().press("Records").press("Open").sheet).to_contain_text(f"wins by {margin}.")


def test_an_easy_round_is_filed_as_easy_and_a_stuck_ninth_hole_counts(visit):
    deals = [find_deal("easy", "classic", 1, first) for first in range(1, 90_000, 10_000)]
    holes = [{"deal": str(number), "helped": False, "moves": "d"} for number in deals]
    table = visit()
    link = table.page.evaluate(
        "sent => import('./js/club/friends/challenge-link.js').then(x => x.writeChallenge(sent))",
        FROZEN["hole"]["challenge"] | {"holes": holes},
    )
    table.go(f"#challenge={link}").press("Play the same cards")
    for hole in range(2, 10):
        table.app(f"(app.go.act('resign'), app.go.goToHole(app.game.round, {hole}))")
    assert table.app("[...app.saved.rounds.values()][0].grade") == "easy"
    stuck = table.type(losing_line(deals[8])).shown()
    assert (stuck["status"], stuck["score"]) == ("stuck", 35)
    expect(table.result).to_contain_text("It is a tie.")  # Without the ninth, a win by 35.


def test_a_round_is_played_against_its_sender_with_no_server_to_ask(visit):
    table = visit(None)
    table.page.route("**/api/**", lambda route: route.abort())
    link = f"#challenge={FROZEN['round']['link']}"
    table.go(link).press("Play the same cards")
    tallies = FROZEN["round"]["tallies"]
    expect(table.message).to_contain_text(f"scored 35 here, and {sum(tallies)} in all")
    table.type("d").go(link).press("Continue")
    assert table.shown()["moves"] == "d"
    for hole in range(1, 10):
        table.app(f"app.go.goToHole(app.game.round, {hole}).then(() => app.go.act('resign'))")
    verdict = f"wins by {9 * 35 - sum(tallies)}."
    expect(table.result).to_contain_text(verdict)
    expect(table.press("Compare").sheet).to_contain_text(verdict)
    expect(table.sheet.locator("tbody td:last-child")).to_have_text(list(map(str, tallies)))
    assert is_accessible(table)
    table.page.close()  # An open page goes on trying to sync.
    table.forgive("ERR_FAILED")


def test_a_cut_link_changes_nothing_and_cards_with_no_number_can_be_played(visit):
    table = visit("?deal=5").type("d")
    game, sent = table.shown()["id"], FROZEN["league hole"]
    expect(table.go(f"#challenge={sent['link'][:-9]}").sheet).to_contain_text("cut short")
    (kept,) = table.answer("OK").api("export")["games"]
    assert (kept["id"], table.stored()["moves"], table.stored()["status"]) == (game, "d", "playing")
    # Leaving it untouched, by a slip, is no answer.
    table.go(f"#challenge={sent['link']}").press("Play the same cards").press("New deal")
    table.answer("New deal").go(f"#challenge={sent['link']}").press("Play the same cards")
    expect(resign(table).result).not_to_contain_text(re.compile("Compare|wins by"))
    table.go(f"#challenge={sent['link']}>").press("Play the same cards")
    table.type(sent["challenge"]["holes"][0]["moves"])
    assert (table.stored()["deal"], [table.stored()["score"]]) == (None, sent["tallies"])


def found(table):
    table.press("Leagues").press("Start a league")
    table.sheet.get_by_label("Name of the league").fill("The <b>Office")
    table.sheet.get_by_label("Your nickname").fill("Ann")
    return table.press("Start the league")


def join(table, nickname):
    table.sheet.get_by_label("Your nickname").fill(nickname)
    return table.press("Join")


def test_three_friends_play_a_day_and_watch_it_the_next(visit, club):
    ann = visit().press("Leagues")
    expect(ann.sheet).to_contain_text("One hole a day")
    assert is_accessible(ann) and is_accessible(ann.press("Start a league"))
    found(ann.go())
    assert is_accessible(ann)
    link = copied_link(ann)
    bob, cy = join(visit(link), "مریم"), join(visit(link), "ANN")
    expect(cy.sheet.get_by_role("status")).to_contain_text("already has that nickname")
    cy.forgive("422")
    assert is_accessible(cy)
    join(cy, "Cy")

    start = sealed_start(club.site.config.database, ann.press("Play today’s hole").shown()["id"])
    assert is_accessible(ann)
    for run in re.split("(?<=d)", winning_line(start)):
        ann.type(run)  # the table waits for each draw
    expect(ann.result).to_contain_text("You won!")
    best = ann.counters()[0]
    bob.press("Play today’s hole")
    for move in line_to(start, 30).split():
        bob.type(move)
    expect(bob.press("Leagues").sheet).to_contain_text("has 30 cards left")
    assert is_accessible(bob)
    bob.close_sheet()
    bob.page.keyboard.press("Control+z")
    expect(bob.message).to_contain_text("one try")
    assert bob.go().counters()[0] == 30

    rows = ann.press("League table").sheet.locator("tbody tr")
    expect(rows.locator("td:nth-child(3)")).to_have_text([str(best).replace("-", "−"), "30", "35"])
    expect(rows.first.locator("td").last).to_have_text(re.compile(r"\d\.\d"))

    club.clock.advance(7 * DAY)
    expect(bob.type("d").message).to_contain_text("had ended")
    bob.forgive("422|409")
    expect(cy.go().press("Leagues").press("League table").sheet).to_contain_text("Past winners")
    expect(cy.press("Earlier week").sheet.locator("tbody tr")).to_have_count(3)
    assert is_accessible(cy)
    expect(cy.press("Watch").sheet).to_contain_text("Not finished")
    assert is_accessible(cy)
    cy.sheet.get_by_role("button", name="Watch").last.click()
    expect(cy.sheet.locator(".caption")).to_contain_text("1. ")
    cy.page.close()  # Its table would go on asking after the league.

    ann.go().press("Leagues").press("League table").press("Members")
    assert is_accessible(ann)
    expect(ann.press("Close league").answer("Close league").message).to_contain_text("is closed")
    bob.api("history")
    expect(bob.press("Records").sheet).to_contain_text("League hole")
    expect(bob.press("Review").sheet).to_contain_text("You scored 30")


def test_a_lost_answer_pauses_the_hole_and_burns_no_card(visit):
    table = found(visit()).press("Play today’s hole")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/actions", lose_the_answer)
    expect(table.type("d d d").message).to_contain_text("Paused")
    assert table.type("d d d").counters()[1] == 16
    table.page.unroute("**/actions")
    expect(table.page.locator("#stock-left")).to_have_text("15")
    assert table.stored()["moves"] == "d"
    table.forgive("ERR_FAILED|409")

    expect(resign(table).result).to_contain_text("35 cards left")
    assert is_accessible(table)


def test_a_hole_follows_its_player_to_another_device_until_they_are_removed(visit):
    ann = visit(None)
    ann.page.add_init_script("navigator.share = async ({text}) => { window.shared = text; }")
    link = found(ann.go()).press("Share").page.evaluate("shared").split()[-1]
    bob = join(visit(link.removeprefix(ann.url)), "Bob").press("Play today’s hole").type("d")
    code = bob.page.request.post(f"{bob.url}api/recovery-code").json()["code"]
    phone = visit().recover(code).press("Leagues").press("Continue today’s hole")
    assert phone.type("d").type("d").counters()[1] == 13
    expect(bob.type("d").message).to_contain_text("went on elsewhere")
    assert bob.press("Dismiss").counters()[1] == 13

    ann.go().press("Leagues").press("League table").press("Members")
    expect(ann.press("Remove").answer("Remove").sheet).to_contain_text("1 member")
    expect(bob.type("d").message).to_contain_text("no longer in that league")
    assert bob.shown()["kind"] == "casual"
    bob.forgive("409|404")


def test_the_local_game_shows_no_league_controls(visit, tmp_path):
    with running_club(tmp_path, hosted=False) as local:
        table = visit(url=local.url)
        expect(table.page.locator("#leagues")).to_be_hidden()
        table.page.close()


def test_a_newcomer_who_is_challenged_is_still_taught_the_rules(visit):
    frozen = Path(__file__).parents[1] / "data" / "release-3.0" / "browser.json"
    link = json.loads(frozen.read_text())["links"]["challenge"]
    table = visit(link, newcomer=True, size=(320, 568)).press("Play the same cards")
    expect(table.message).to_contain_text(re.compile("scored .* one up or one down"))
    expect(table.message).to_be_in_viewport(ratio=1)
