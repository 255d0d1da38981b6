"""A deal from elsewhere, entered with the pad or opened by its link."""

import re
from collections import Counter

from playwright.sync_api import expect

from golf_solitaire import advise, deal, players, solve
from golf_solitaire.cli.play import board_link
from tests.support.static import StaticSite

SUITS = re.compile("clubs|diamonds|hearts|spades")


def key(table, rank):
    return table.sheet.locator(f'[data-name="rank {rank}"]')


def assert_odds_of(position, hint):
    scores, wins = (advise(position.visible, goal) for goal in ("score", "win"))
    assert hint["move"] == scores.best
    assert {one["move"]: (one["score"], one["win"]) for one in hint["choices"]} == {
        move: (scores.values[move], wins.values[move]) for move in position.legal_moves
    }


def test_a_layout_tapped_in_gets_its_deals_odds_through_a_whole_game(visit):
    position = dealt = deal(7)
    ranks = [card[0] for row in zip(*position.columns, strict=True) for card in row]
    table = visit(has_touch=True)
    page, before = table.page, table.type("d").shown()
    table.press("Deal").press("Enter a deal")
    for count, rank in enumerate([*ranks, position.waste[0]]):
        if count == 20:
            page.reload()
            expect(table.sheet).to_contain_text("Row 3, column 7")
        key(table, rank).tap()
    table.press("Play").sheet.wait_for(state="detached")

    while not position.is_over:
        game = table.shown()
        assert game["columns"] == [[card[0] for card in column] for column in position.columns]
        assert +Counter(game["unseen"]) == Counter(card[0] for card in position.stock)
        assert game["waste"] == position.waste[0]
        # The odds follow from those cards, and take a second each until the stock is low.
        if position == dealt or len(position.stock) < 5:
            assert_odds_of(position, table.app("app.idle().then(() => app.game.hint)"))
        move = players.simple(position.visible)
        asks = move == "d" and len({card[0] for card in position.stock}) > 1
        position = position.play(move)
        table.type(move)
        if asks:
            key(table, "A").wait_for()
            page.keyboard.type(position.waste[0].replace("T", "10"))
    assert not SUITS.search(page.locator("main").aria_snapshot())

    table.press("Review")
    expect(table.sheet).to_contain_text(f"You scored {position.score}")
    expect(table.sheet).to_contain_text(f"score was {solve(dealt).score}".replace("-", "−"))
    table.close_sheet()
    assert table.api(f"games/{before['id']}")["moves"] == "d"
    assert len(table.export()["games"]) == 1


def test_slips_are_pointed_out_and_mended(visit):
    table = visit("?board=43--9----.2.A8TK&hidden=1&rules=wrap", has_touch=True)
    table.target("d").tap()
    expect(key(table, "8")).to_have_accessible_name("8: 1")
    assert table.violations() == []
    assert table.shown()["moves"] == ""
    table.page.keyboard.type("5")
    table.press("Correct the cards").sheet.get_by_label("Row 1, column 3: 9").click()
    table.page.keyboard.type("j")
    expect(table.sheet.get_by_role("status").first).to_contain_text("only four of this rank: jack")
    expect(table.sheet.locator(".marked")).to_have_text(["J"] * 4)
    assert table.violations() == []
    table.page.keyboard.type("10\n")
    expect(table.sheet).to_have_count(0)
    assert table.shown()["id"] == "?board=43--T----.2.A89K&hidden=1&rules=wrap"


def test_the_commands_link_opens_and_is_passed_on(visit):
    link = board_link(deal(2, "wrap"))
    table = visit(link)
    expect(table.message).to_have_text("This deal can be won. The best score is −7.")
    table.press("Best play").sheet.get_by_role("slider").press("End")
    expect(table.sheet).to_contain_text("Final score: −7")
    table.close_sheet()
    table.press("Your own deal").press("Copy link")
    assert table.clipboard() == table.url + link
    table.close_sheet()
    table.go(link.replace("=Q", "=K"))
    expect(table.sheet).to_contain_text("more than four of these: king")


def test_a_newcomers_link_opens_offline(visit, tmp_path):
    with StaticSite(tmp_path) as site:
        table = visit(url=site.url, service_workers="allow")
        table.wait_until_installed()
    table.go("?board=43--9----.2.A8TK&hidden=1&rules=wrap")
    expect(table.message).to_contain_text("Then follow the numbers.")
    expect(table.page.locator("#odds .pick")).to_contain_text("Wins for certain.")
    key(table.type("1 1 d"), "8").click()
    expect(table.type("3").result).to_contain_text("You won!")


def test_a_game_under_way_can_be_played_as_soon_as_it_is_whole(visit):
    position = deal(7).play("d")
    position = position.play(position.legal_moves[0])
    columns = [[card[0] for card in column] + ["-"] for column in position.columns]
    layout = "".join(column[row] for row in range(5) for column in columns)
    gone = {*deal(7).stock, deal(7).waste} - {*position.stock, position.waste}
    table = visit(size=(360, 640), has_touch=True).press("Deal").press("Enter a deal")
    table.page.keyboard.type(layout + position.waste[0] + "".join(card[0] for card in gone))
    expect(table.sheet.locator(".prompt")).to_contain_text("Ready to play")
    expect(table.button("Play")).to_be_in_viewport(ratio=1)
    assert table.press("Play").idle().shown()["stock"] == len(position.stock)
