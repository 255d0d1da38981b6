// The player's leagues: founding one, and joining one.

/** @import {LeagueSummary} from "./league.js" */
import { profile, settings, syncNow } from "../../device/device.js";
import { request } from "../../device/server.js";
import { GolfError, require } from "../../game/errors.js";
import { RULES } from "../../game/rules.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { sayError } from "../../ui/refusals.js";
import { isolated, labels } from "../../ui/words.js";
import { aside, entry, field, oneAtATime, picker, row, rows, section } from "../parts.js";
import { closeSheets, loadSheet, openSheet, tell } from "../sheet.js";
import { openLeague, sayOwnHole, teeOffButton } from "./league.js";

export function openLeagues() {
  return loadSheet("leagues.title", "", async (sheet) => {
    /** @type {{leagues: LeagueSummary[]}} */
    const { leagues } = await request("GET", "leagues");
    sheet.paint(
      leagues.length
        ? rows(leagues.map(leagueRow))
        : [h("p", { class: "lead" }, t("leagues.pitch")), aside(t("leagues.about"))],
      h(
        "div",
        { class: "actions" },
        button("leagues.found", openFounding, leagues.length ? "" : "primary"),
      ),
      // An installed game does not get the links that are tapped in other apps.
      section(
        t("leagues.invited"),
        entry(t("leagues.link"), { inputmode: "url" }, t("leagues.open"), (text) =>
          openInvitation(text.replace(/.*#join=/s, "")),
        ),
      ),
    );
  });
}

/** @param {LeagueSummary} league */
function leagueRow(league) {
  return row(
    h("bdi", {}, league.name),
    sayOwnHole(league),
    h(
      "div",
      { class: "row-buttons" },
      button("league.table", () => openLeague(league.id), "small"),
      teeOffButton(league, "small"),
    ),
  );
}

function openFounding() {
  const name = field(t("leagues.name"), { required: true, maxlength: 40 });
  const nickname = nicknameField();
  const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([own, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  /** @type {Record<string, string>} */
  const chosen = { rules: settings.rules, time_zone: own };
  /** @param {string} id @param {string} label @param {[string, string][]} options */
  const choice = (id, label, options) =>
    picker(`league-${id}`, label, options, chosen[id], (value) => {
      chosen[id] = value;
    });
  openSheet(
    "leagues.found",
    "",
    form(
      "leagues.create",
      () => enter("leagues", { ...chosen, name: name.input.value, nickname: nickname.input.value }),
      name.element,
      nickname.element,
      choice(
        "rules",
        t("settings.rules.label"),
        RULES.map((rules) => [rules, t(`terms.rules.${rules}`)]),
      ),
      choice(
        "time_zone",
        t("leagues.timeZone"),
        zones.map((zone) => [zone, zone.replaceAll("_", " ")]),
      ),
      aside(t("leagues.fixed")),
    ),
  );
}

/** @param {string} text the end of a link, perhaps with a chat's punctuation after it */
export async function openInvitation(text) {
  const invite = /^\s*(\w{0,100})/.exec(text)?.[1];
  let league;
  try {
    league = await request("POST", "leagues/invitation", { invite });
  } catch (error) {
    if (!(error instanceof GolfError)) throw error;
    if (error.code === "wrong_invite") return tell("page.badLink", sayError(error));
    const again = button("sheet.retry", () => openInvitation(text), "primary");
    const said = h("p", { role: "alert", class: "error" }, sayError(error));
    return openSheet("leagues.joining", "", said, h("div", { class: "actions" }, again));
  }
  if (league.id) return openLeague(league.id);
  const nickname = nicknameField();
  openSheet(
    "leagues.joining",
    "",
    h("p", { class: "lead name" }, t("leagues.invitedTo", { name: isolated(league.name) })),
    aside(labels(t(`terms.rules.${league.rules}`), t("league.size", { count: league.members }))),
    h("p", {}, t("leagues.about")),
    form(
      "leagues.join",
      () => enter("leagues/join", { invite, nickname: nickname.input.value }),
      nickname.element,
      aside(t("leagues.sameMember")),
    ),
  );
}

/** Found or join a league, and show it. @param {string} path @param {{nickname: string} & Record<string, unknown>} body */
async function enter(path, body) {
  // The first sync makes the player, and two requests at once would make two.
  require(profile.info.player || (await syncNow()), "unreachable");
  const { id } = await request("POST", path, body);
  void profile.note({ nickname: body.nickname });
  closeSheets();
  await openLeague(id);
}

const nicknameField = () =>
  field(t("leagues.nickname"), { required: true, maxlength: 24, value: profile.info.nickname });

/** @param {string} verb its key @param {() => Promise<void>} submit @param {HTMLElement[]} fields */
function form(verb, submit, ...fields) {
  const once = oneAtATime(submit);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    void once();
  };
  const go = h("button", { type: "submit", class: "button primary" }, t(verb));
  return h("form", { class: "fields", onsubmit }, ...fields, go);
}
