// The player's leagues: founding one, and joining one.

import { LONGEST_NAME, LONGEST_NICKNAME } from "../../facts.js";
/** @import {App} from "../../app/app.js" */
/** @import {LeagueSummary} from "../../facts.js" */
import { GolfError, require } from "../../game/errors.js";
import { button, h } from "../../ui/dom.js";
import { isolated, labels } from "../../ui/names.js";
import {
  actions,
  aside,
  field,
  form,
  lead,
  oneAtATime,
  picker,
  row,
  rows,
  rulesPicker,
  section,
} from "../../ui/parts.js";
import { sayError } from "../../ui/refusals.js";
import { linkEntry, reopenAfterReload } from "../../ui/share.js";
import { openLeague, readLeagues, sayOwnHole, teeOffButton } from "./league.js";

/** @param {App} app */
export function openLeagues(app) {
  const { t } = app;
  return app.sheets.load("leagues.title", "", async (sheet) => {
    /** @type {{leagues: LeagueSummary[]}} */
    const { leagues } = await readLeagues(app, "leagues");
    sheet.paint(
      leagues.length
        ? rows(leagues.map((league) => leagueRow(app, league)))
        : [lead(t("leagues.pitch")), aside(t("leagues.about"))],
      actions(button(t, "leagues.found", () => openFounding(app), leagues.length ? "" : "primary")),
      section(t("leagues.invited"), linkEntry(app)),
    );
  });
}

/** @param {App} app @param {LeagueSummary} league */
function leagueRow(app, league) {
  const { t } = app;
  return row(
    h("bdi", {}, league.name),
    sayOwnHole(t, league),
    h(
      "div",
      { class: "row-buttons" },
      button(t, "league.table", () => openLeague(app, league.id), "small"),
      teeOffButton(app, league, "small"),
    ),
  );
}

/** @param {App} app */
function openFounding(app) {
  const { t } = app;
  const name = field(t("leagues.name"), { required: true, maxlength: LONGEST_NAME });
  const nickname = nicknameField(app);
  const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([own, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const chosen = { rules: app.settings.rules, time_zone: own };
  const create = () =>
    enter(app, "leagues", { ...chosen, name: name.input.value, nickname: nickname.input.value });
  app.sheets.open(
    "leagues.found",
    "",
    form(
      "fields",
      t("leagues.create"),
      oneAtATime(create),
      name.element,
      nickname.element,
      rulesPicker(t, "league-rules", chosen.rules, (rules) => (chosen.rules = rules)),
      picker(
        "league-time_zone",
        t("leagues.timeZone"),
        zones.map((zone) => [zone, zone.replaceAll("_", " ")]),
        own,
        (zone) => (chosen.time_zone = zone),
      ),
      aside(t("leagues.fixed")),
    ),
  );
}

/** @param {App} app @param {string} text the end of a link, perhaps with a chat's punctuation after it */
export async function openInvitation(app, text) {
  const { t } = app;
  const invite = /^\s*(\w{0,100})/.exec(text)?.[1];
  let league;
  try {
    league = await app.server.request("POST", "leagues/invitation", { invite });
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    if (error.code === "wrong_invite") return app.sheets.tell("page.badLink", sayError(t, error));
    const again = button(t, "sheet.retry", () => openInvitation(app, text), "primary");
    const said = h("p", { role: "alert", class: "error" }, sayError(t, error));
    return app.sheets.open("leagues.joining", "", said, actions(again));
  }
  if (league.id) return openLeague(app, league.id);
  const nickname = nicknameField(app);
  const sheet = app.sheets.open(
    "leagues.joining",
    "",
    h("p", { class: "lead name" }, t("leagues.invitedTo", { name: isolated(league.name) })),
    aside(labels(t(`terms.rules.${league.rules}`), t("league.size", { count: league.members }))),
    h("p", {}, t("leagues.about")),
    form(
      "fields",
      t("leagues.join"),
      oneAtATime(() => enter(app, "leagues/join", { invite, nickname: nickname.input.value })),
      nickname.element,
      aside(t("leagues.sameMember")),
    ),
  );
  reopenAfterReload(app, sheet, "join", text);
}

/** Found or join a league, and show it. @param {App} app @param {string} path @param {{nickname: string} & Record<string, unknown>} body */
async function enter(app, path, body) {
  // The first sync makes the player, and two requests at once would make two.
  require(app.profile.info.player || (await app.sync.now()), "unreachable");
  const { id } = await app.server.request("POST", path, body);
  app.nickname = body.nickname;
  app.sheets.close();
  await openLeague(app, id);
}

/** @param {App} app */
const nicknameField = (app) =>
  field(app.t("leagues.nickname"), {
    required: true,
    maxlength: LONGEST_NICKNAME,
    value: app.nickname,
  });
