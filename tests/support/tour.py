"""A tour of every screen, in any language. To add yours, add a leg or extend one.

A leg is given the browser tests' `visit` and `club`, and yields the table and a name whenever a
screen is up. It presses buttons by id or by catalogue key, and types no Latin letters into fields.
"""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from golf_solitaire.engine.grades import find_deal
from golf_solitaire.web.site.templates import ARTICLES
from tests.support.clock import DAY
from tests.support.players import best_line, losing_line

LEGS = []
SCREENS = (320, 568), (568, 320), (390, 844), (844, 390), (1440, 900)
NICKNAME = "Александра"
MEMBERS = '[data-name="league.members"]'

_RENAME = """([challenge, nickname]) => import("./js/club/friends/challenge-link.js").then(
    ({writeChallenge}) => writeChallenge({...challenge, nickname})
)"""
# The longest of these that the language has, beside the longest button that can go with it.
_SAY_LONGEST = """async ([groups, actions]) => {
    const {app} = await import("./js/main.js");
    const words = await (await fetch(`words/${document.documentElement.lang}.json`)).json();
    const longest = texts => texts.reduce((a, b) => (b.length > a.length ? b : a), "");
    const texts = groups.flatMap(group => Object.values(words[group]));
    const text = longest(texts.filter(one => typeof one === "string" && !one.includes("{{")));
    const label = longest(actions.map(([group, name]) => words[group][name]));
    const action = label ? {label, run() {}} : undefined;
    if (groups[0] === "device") app.messages.warn(text, {action});
    else app.messages.set("waiting", {text, action});
}"""


def leg(walk):
    LEGS.append(walk)
    return walk


def tap(table, name, ready=None):
    """Press `#id`, or the button that is labelled by a key. Then wait for the selector `ready`."""
    scope = table.page.locator("dialog[open], main").last
    button = name if name.startswith("#") else f'[data-name="{name}"]'
    # With no pointer, so that the page never takes two quick steps for a double tap.
    if table.page.locator(f"#menu-items {button}:not(:visible)").count():
        table.page.locator("#menu").dispatch_event("click")
    scope.locator(f"{button}:visible:enabled").first.dispatch_event("click")
    table.settle()
    if ready:
        table.page.locator(ready).last.wait_for()
    return table


def sheet(table, name, ready):
    """Open a sheet, show it under its button's name, and close it."""
    yield tap(table, name, f"dialog[open] {ready}"), name.lstrip("#")
    table.close_sheet()


def result(table, moves):
    table.type(moves).result.wait_for()
    table.page.evaluate("testing.wakeResult()")
    return table


@leg
def a_newcomer(visit, club):
    table = visit(newcomer=True)
    yield table, "guide"
    for _ in range(2):
        tap(result(table, best_line(table.shown()["deal"])), "table.newDeal", "#table:not(.over)")
    result(table, best_line(table.shown()["deal"]))
    table.page.locator('[data-name="result.moveUp.medium"]').wait_for()
    yield table, "moving up"
    tap(table, "result.review", ".rival")
    # The verdict is two lines, and what stands in for it is one.
    expect(tap(table, "rival.ask").page.locator(".rival")).to_have_text(re.compile(r".\n."))
    yield table, "against the caddie"


@leg
def the_table(visit, club):
    settings = {"adviser": "caddie", "count_ranks": True, "scoring": "cards", "rules": "wrap"}
    table = visit("?deal=2&rules=wrap", settings=settings)
    yield table, "table"
    yield tap(table, "#menu"), "menu"
    tap(table, "#menu").type("h").page.locator("#odds", has_text="%").wait_for()
    yield table, "odds"
    yield from sheet(table.type("3"), "#new-deal", ".actions")
    yield tap(table, "#restart"), "restarted"
    for groups, actions in [
        (["message", "error", "refusal"], []),
        (["device"], [["sheet", "ok"]]),
        (["hint"], [["message", "undoToWin"]]),
    ]:
        table.page.evaluate(_SAY_LONGEST, [groups, actions])
        yield table, f"longest {groups[0]}"
    yield table.go("?deal=1234567&rules=wrap&decks=2"), "two decks"
    tap(table, "#deal").sheet.get_by_role("textbox").first.press_sequentially("?\n")
    yield table, "deals"


@leg
def a_round(visit, club):
    table = tap(visit(), "#round", ".crest")
    yield table, "invitation"
    tap(table, "round.start")
    yield result(table, losing_line(table.shown()["deal"])), "stuck"
    tap(table, "result.nextHole", "#table:not(.over)")
    yield from sheet(table, "#round", ".scorecard")
    table.skip_to_hole(9).app("app.go.act('resign')")
    yield result(table, ""), "round over"
    yield from sheet(table, "round.scorecard", ".scorecard")


@leg
def a_course(visit, club):
    table = tap(tap(visit(), "#round"), "courses.title", ".course")
    yield table, "courses"
    tap(table, "#course-meadow")
    table.skip_to_hole(9, winning=True)
    yield result(table, best_line(table.shown()["deal"])), "course over"
    yield tap(table, "round.scorecard", ".course-heading"), "course card"
    yield tap(table, "courses.title", ".course .gold"), "medals"


@leg
def daily_review_and_drills(visit, club):
    table = tap(visit(), "#daily", ".calendar")
    yield table, "calendar"
    tap(table, "#daily-standard")
    yield result(table, best_line(table.shown()["deal"])), "won"
    yield from sheet(table, "#daily", ".calendar")
    table.app("app.open.day()")
    yield table, "today"
    table.close_sheet()
    # Of the same grade and with over half the stock drawn, so that the handicap has a trend.
    number = find_deal(table.shown()["grade"], "classic", 1, 1)
    table.go(f"?deal={number}").type("d " * 9).app("app.go.act('resign')")
    yield result(table, ""), "resigned"
    yield tap(table, "result.review", ".replay"), "review"
    yield table.unfold(), "figures"
    table.close_sheet()
    yield from sheet(table, "#records", ".histogram")
    yield tap(table, "#learn", ".ladder ~ figure"), "learn"
    yield tap(table, "drills.start", ".drill .felt"), "drill"
    tap(table, "drills.reveal", ".answers:not(:has([aria-busy=true]))")
    yield table, "answer"
    table.close_sheet()
    yield tap(table, "#learn-next", ".lesson-caption"), "lesson"
    yield tap(table, "lesson.slip"), "example"


@leg
def an_own_deal(visit, club):
    table = tap(tap(visit(), "#deal"), "own.enter", ".pad")
    yield table, "entering"
    table.page.keyboard.type("2222-2")
    yield table, "fifth card"
    yield tap(table, "entry.clear", ".question"), "clearing"
    table.close_sheet()
    table.page.keyboard.type("--34567")
    yield table, "entering what has gone"
    table.close_sheet()
    yield table.go("?board=43--9----.2.A8TK&hidden=1&rules=wrap"), "face down"
    table.type("d").page.locator(".pad").wait_for()
    yield tap(table, "rank 5"), "which card"
    tap(table, "rank 8").app("app.go.act('resign')")
    yield result(table, ""), "own result"
    yield from sheet(table, "result.review", ".replay")
    yield table.go("?board=43--9----.2.K8TA&rules=wrap"), "in order"
    yield tap(table, "#deal", ".rows"), "own deals"
    yield from sheet(table, "own.line", ".replay")


@leg
def settings_and_help(visit, club):
    table = visit()
    yield from sheet(table, "#records", ".sheet-body p")
    yield tap(tap(table, "#settings").unfold(), "recovery.make", "dialog code"), "settings"
    yield from sheet(table, "data.erase", ".actions")
    table.close_sheet()
    yield tap(table, "#help", ".steps"), "help"
    yield from sheet(table, "shortcuts.title", ".shortcuts")
    table.close_sheet()
    for name in "keeping", "arrival":
        table.app(f"app.open.{name}()")
        yield table, name
        table.close_sheet()
    yield table.go("?deal=0"), "bad link"
    table.close_sheet()
    table.page.goto(table.url + ARTICLES[table.app("app.t.language")])
    yield table, "rules"


@leg
def a_challenge(visit, club):
    sent = json.loads((Path(__file__).parents[1] / "data" / "challenge-links.json").read_text())
    table = result(visit("?deal=2", analysing=True), losing_line(2))
    yield table.idle(), "costliest choice"
    tap(table, "challenge.button").sheet.locator("input").fill(NICKNAME)
    yield table, "challenge"
    table.close_sheet()
    link = table.page.evaluate(_RENAME, [sent["hole"]["challenge"], NICKNAME])
    table = visit(f"#challenge={link}")
    table.sheet.locator(".crest").wait_for()
    yield table, "challenged"
    yield tap(table, "challenge.play"), "to beat"
    yield result(table, best_line(2)), "beaten"
    yield tap(table, "challenge.compare", ".duel"), "comparison"
    yield from sheet(table, "challenge.watch", ".caption")
    table.close_sheet()
    yield tap(table, "#records", '[data-name="leagues.open"]'), "challenges"


@leg
def a_league(visit, club):
    def submit(table, *texts):
        for index, text in enumerate(texts):
            table.sheet.locator("input").nth(index).fill(text)
        table.sheet.locator("[type=submit]").click()
        table.page.locator(MEMBERS).wait_for()
        return table

    table = tap(visit(), "#leagues", "dialog .lead")
    yield table, "no leagues"
    yield tap(table, "leagues.found", ".fields"), "founding"
    yield submit(table, "2025", NICKNAME), "league"
    yield from sheet(table, "league.members", ".rows")
    invite = table.api(f"leagues/{table.api('leagues')['leagues'][0]['id']}")["invite"]
    guest = visit(f"#join={invite}")
    guest.sheet.locator(".fields").wait_for()
    yield guest, "invited"
    tap(submit(guest, "7"), "league.play").sheet.wait_for(state="detached")
    yield guest.type("d"), "league hole"
    tap(tap(tap(guest, "#deal"), "deals.resign", ".question"), "ask.resign.game.yes")
    yield result(guest, ""), "league result"
    club.clock.advance(7 * DAY)
    yield tap(guest.go(), "#leagues", "dialog .rows"), "leagues"
    tap(guest, "league.table", MEMBERS)
    yield tap(guest, "league.earlier", '[data-name="league.watch"]'), "last week"
    yield from sheet(guest, "league.watch", ".lead:not(.name)")


def clipped(table, text_size="100%"):
    """Each text on the screen that does not fit, and what it does not fit."""
    table.page.evaluate(
        """size => new Promise(drawn => {
            document.documentElement.style.fontSize = size;
            requestAnimationFrame(() => setTimeout(drawn));
        })""",
        text_size,
    )
    return table.page.evaluate(Path(__file__).with_name("clipping.js").read_text())


def clipped_on(table, screens):
    """The same on each of these screens, with the text at 100% and at 200%."""
    faults = []
    # The faces of cards are not checked, and laying them out would take most of the time.
    table.stop_painting(".board .face { display: none }")
    for width, height in screens:
        table.page.set_viewport_size({"width": width, "height": height})
        for text in "200%", "100%":
            faults += [f"at {width} × {height}, {text}: {fault}" for fault in clipped(table, text)]
    table.page.evaluate("testing.setStyles('')")
    return faults
