"""The easy and medium daily deals, through the routes, a file, and a page of release 2.0."""

import json
import subprocess
import tarfile
from pathlib import Path

import pytest

from golf_solitaire.club.play import daily
from golf_solitaire.game.deals import shuffled
from tests.support.clock import DAY
from tests.support.players import refused

TODAY = "2025-03-10"
TESTS = Path(__file__).parents[1]


def levels(games):
    return [(game["daily_level"], game["status"]) for game in games]


def test_each_of_a_days_deals_is_resumed_by_itself(player):
    asked = [{}, {"grade": "easy"}, {"grade": "medium"}]
    games = [player.play(player.start(daily=TODAY, resume=True, **one), "d") for one in asked]
    assert [game["daily_level"] for game in games] == [None, "easy", "medium"]
    assert [game["grade"] for game in games[1:]] == ["easy", "medium"]
    assert [player.start(daily=TODAY, resume=True, **one) for one in asked] == games


def test_a_standard_deal_that_is_easy_is_not_the_easy_deal(player):
    days = (f"2025-02-{day:02}" for day in range(1, 29))
    games = (player.start(daily=day, rules="wrap") for day in days)
    standard = next(game for game in games if game["grade"] == "easy")
    easy = player.start(daily=standard["daily"], rules="wrap", grade="easy", resume=True)
    assert (standard["daily_level"], easy["daily_level"]) == (None, "easy")


def test_no_daily_is_dealt_by_the_setting_or_as_hard(player):
    player.choose(grade="easy")
    assert player.start(daily=TODAY)["deal"] == "180660"
    response = player.http.post("/api/games", json={"daily": TODAY, "grade": "hard"})
    assert "easy or medium" in refused(response, 422)


def test_any_win_keeps_the_streak_and_a_file_carries_the_levels(player, hosted, monkeypatch):
    player.win(player.start(daily=TODAY, grade="easy"))
    player.play(player.start(daily=TODAY), "d")
    hosted.clock.advance(DAY)
    player.win(player.start(daily="2025-03-11", grade="medium"))
    calendar = player.get("/api/daily")
    assert calendar["streaks"] == [{"rules": "classic", "current": 2, "best": 2}]
    assert levels(calendar["days"]) == [(None, "playing"), ("easy", "won"), ("medium", "won")]

    daily.daily_deal.cache_clear()
    monkeypatch.delattr(daily, "find_deal")  # Checking them takes no search.
    elsewhere = hosted.visit()
    elsewhere.import_(player.export())
    assert elsewhere.get("/api/daily") == calendar


@pytest.mark.parametrize(
    "change",
    [
        {"day": "2025-03-09"},
        {"rules": "wrap"},
        {"grade": "medium"},
        {"deal": "2", "cards": " ".join(shuffled(2, 1))},
    ],
    ids=" ".join,
)
def test_a_file_cannot_pass_one_deal_off_as_another(player, hosted, change):
    player.start(daily=TODAY, grade="easy")
    file = player.export()
    file["games"][0] |= change
    assert "not the deal of" in refused(hosted.visit().http.post("/api/import", json=file), 422)


def test_a_page_of_release_2_0_syncs_plays_and_counts_them(player, hosted, tmp_path):
    player.win(player.start(daily=TODAY, grade="easy"))
    medium = player.play(player.start(daily=TODAY, grade="medium"), "d")
    with tarfile.open(TESTS / "data" / "release-2.0" / "site.tar.xz") as site:
        for member in site:
            if member.name.endswith(".js"):
                path = tmp_path / member.name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(site.extractfile(member).read())
    scripts = next(tmp_path.rglob("device/locker.js")).parents[1]
    (scripts / "package.json").write_text('{"type": "module"}')
    script = f"""
        import {{createInterface}} from "node:readline";
        import {{act}} from "./club/commands.js";
        import {{calendar}} from "./club/views.js";
        import {{Locker}} from "./device/locker.js";
        import {{Sync}} from "./device/sync.js";
        const answers = createInterface({{input: process.stdin}})[Symbol.asyncIterator]();
        const [locker, now] = [new Locker(null, null), {hosted.clock()}];
        const sync = new Sync(locker, async news => {{
            console.log(JSON.stringify(news));
            return JSON.parse((await answers.next()).value);
        }});
        await sync.exchange();
        await locker.commit(act(locker.shelf, "{medium["id"]}", "d", 1, now)[1]);
        await sync.exchange();
        const {{streaks}} = calendar(locker.shelf, now, 0);
        console.log(JSON.stringify({{streaks, unsent: locker.unsent.size}}));
    """
    command, pipe = ["node", "--input-type=module", "--eval", script], subprocess.PIPE
    with subprocess.Popen(command, cwd=scripts, stdin=pipe, stdout=pipe, text=True) as page:
        while "cursor" in (said := json.loads(page.stdout.readline())):
            print(json.dumps(player.post("/api/sync", **said)), file=page.stdin, flush=True)
        page.stdin.close()
    assert said == {"streaks": [{"rules": "classic", "current": 1, "best": 1}], "unsent": 0}
    assert player.read(medium)["moves"] == "d d"
    assert levels(player.get("/api/daily")["days"]) == [("easy", "won"), ("medium", "playing")]
