"""A new player's first holes, grades, and what a result says."""

from playwright.sync_api import expect

from golf_solitaire import deal, grade
from tests.support.players import best_line, losing_line
from tests.support.positions import caddie_line


def grade_on_the_table(table):
    game = table.shown()
    return grade(deal(int(game["deal"]), game["rules"], game["decks"]))


def test_a_newcomer_is_guided_starts_on_easy_and_is_offered_medium(visit):
    table, prompts = visit(newcomer=True), set()
    for move in best_line(table.shown()["deal"]).split()[:25]:
        prompts.add(table.message.text_content()[:14])
        table.type(move)
    assert {"Cards go one u", "Keep the run g", "That is the ga", ""} <= prompts
    table.type(" ".join(best_line(table.shown()["deal"]).split()[25:]))
    for _ in range(2):
        assert table.text("deal-grade") == "Easy" and grade_on_the_table(table) == "easy"
        expect(table.result).to_contain_text("You won")
        expect(table.result).not_to_contain_text("You are ready")
        table.press("New deal").type(best_line(table.shown()["deal"]))
    table.press("You are ready for Medium")
    assert table.text("deal-grade") == "Medium" and grade_on_the_table(table) == "medium"


def test_the_guide_can_be_skipped_for_good(visit):
    table = visit(newcomer=True).press("Skip").go()
    expect(table.page.locator("#message-action")).to_be_hidden()
    expect(table.page.locator(".playable")).to_have_count(0)


def test_settings_offer_the_grades_that_the_decks_have(visit):
    table = visit()
    table.choose("Hard")
    assert table.text("deal-grade") == "Hard" and grade_on_the_table(table) == "hard"
    table.choose("Any shuffle", "Two decks")
    choices = table.press("Settings").sheet.locator("[name=grade]")
    expect(choices).to_have_count(3)
    expect(choices.last).to_be_checked()


def test_a_review_compares_with_the_caddie_and_records_tell_grades_apart(visit):
    start = deal(24, "wrap")
    theirs, ours = start.play(caddie_line(start)).score, start.play(best_line(24, "wrap")).score
    table = visit("?deal=24&rules=wrap").type(best_line(24, "wrap"))
    expect(table.result.locator("h2")).to_have_text("You won!")
    table.press("Review").press("Did you beat the caddie")
    expect(table.sheet).to_contain_text(f"You beat the caddie by {theirs - ours}.")
    table.close_sheet()
    expect(table.page.locator("#deal-grade")).to_have_text(grade(start).title())

    table.go("?deal=24").type(best_line(24))
    expect(table.result).to_contain_text("Not cleared: 4 cards left")
    expect(table.page.locator("#deal-grade")).to_have_text("Unwinnable")
    table.go("?deal=2").type(losing_line(2))
    expect(table.page.locator("#deal-grade")).to_have_text("Hard")
    table.press("Records").sheet.get_by_label("Level").select_option("Unwinnable")
    assert table.sheet.locator("dd").all_text_contents()[:4] == ["1", "0", "0", "4.0"]
    assert table.stored()["grade"] == "hard"
