// The player's data: where it is kept, and moving, recovering and erasing it.

/** @import {App} from "../../app/app.js" */
/** @import {Drill} from "../../club/coach/drills.js" */
/** @import {Copy} from "../../club/history/family.js" */
/** @import {Fate} from "../../club/history/merge.js" */
import { sum } from "../../club/builtins.js";
import * as archive from "../../club/history/archive.js";
import { merge } from "../../club/history/merge.js";
import { unfinished } from "../../club/history/records.js";
import { summaryOf } from "../../club/play/game.js";
import { browserKind } from "../../device/host.js";
import { DEFAULTS } from "../../facts.js";
import { GolfError, require } from "../../game/errors.js";
import { button, h, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { aside, section } from "../../ui/parts.js";

const MAX_FILE_MB = 200;

/** Answers a function that draws the section as things stand. @param {App} app */
export function dataSection(app) {
  const { t } = app;
  const [element, left] = [h("div"), h("div")];
  const file = fileInput(app);
  return () => {
    void offerLeftGames(app, left);
    repaint(
      element,
      section(
        t("data.title"),
        h("p", { class: "aside", id: "sync-status" }, whereabouts(app)),
        left,
        aside(t("data.about")),
        h(
          "div",
          { class: "actions" },
          button(t, "data.export", () => exportFile(app)),
          button(t, "data.import", () => file.click()),
          button(t, "data.erase", () => erase(app), "danger wide"),
        ),
        file,
      ),
    );
    return element;
  };
}

/** @param {App} app */
export function fileInput(app) {
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    await importFile(app, chosen).finally(() => {
      file.value = "";
    });
  };
  return file;
}

/** @param {App} app */
function whereabouts(app) {
  const { t } = app;
  const { trouble, unsent, info } = app.profile;
  if (!app.sync.isPossible) {
    const place = browserKind();
    if (trouble) return t(`device.${trouble}`);
    return sentences(t(`keeping.risk.${place}`), t(`keeping.remedy.${place}`));
  }
  const refused = [...app.sync.refused].filter(([id]) => unsent.has(id));
  const isFull = refused.some(([, { code }]) => code === "quota_full");
  const when =
    info.synced_at && t.date(info.synced_at, { dateStyle: "medium", timeStyle: "short" });
  return sentences(
    when ? t("data.synced", { when }) : t("data.neverSynced"),
    info.was_forgotten && t("device.forgotten"),
    unsent.size > refused.length && t("data.unsent"),
    refused.length > 0 && t(isFull ? "data.serverFull" : "data.refused"),
    trouble && t(`device.${trouble}`),
  );
}

/** Games that this device played as another player, or for another database. @param {App} app @param {HTMLElement} place */
async function offerLeftGames(app, place) {
  const { t } = app;
  const { copies, drills } = await app.profile.others();
  const [fates] = merge(app.saved, copies);
  const count = sum(fates, ([game, fate]) => fate !== "unchanged" && summaryOf(game).listed);
  const add = async () => {
    if (!(await app.sheets.confirm("ask.addLeft", { count }))) return;
    repaint(place);
    app.messages.notify(await takeIn(app, { copies, drills }));
  };
  const offer = h("div", { class: "actions" }, button(t, "data.addLeft", add, "wide"));
  repaint(place, count > 0 && [aside(t("data.left", { count })), offer]);
}

/** @param {App} app */
export function exportFile(app) {
  const href = URL.createObjectURL(
    new Blob([archive.write(app.saved)], { type: "application/json" }),
  );
  h("a", { href, download: "golf-solitaire.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {App} app @param {File} file */
async function importFile(app, file) {
  const { t } = app;
  require(file.size <= MAX_FILE_MB * 2 ** 20, "file_too_large", { megabytes: MAX_FILE_MB });
  app.messages.notify(t("data.checking"));
  const content = await archive.read(await textOf(file), app.engine);
  // What a new player starts with is dated no later than 0, and was not their choice.
  const isBlank =
    !app.saved.hasPlayed() && Object.values(app.saved.choices).every(([when]) => when <= 0);
  if (isBlank) app.changeSettings({ ...DEFAULTS, ...content.settings });
  const outcome = await takeIn(app, content);
  app.messages.notify(sentences(outcome, t(isBlank ? "data.settingsTaken" : "data.settingsKept")));
}

/** Unlike `text()`, a FileReader follows a byte-order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new GolfError("unreadable_file"));
    reader.readAsText(file);
  });
}

/**
 * Merge, and say what became of the games that the history shows.
 * @param {App} app @param {{copies: Copy[], drills: Drill[]}} found
 */
async function takeIn(app, { copies, drills }) {
  app.keepDrills(drills);
  const table = app.game;
  const fates = (await app.profile.add(copies)).filter(([game]) => summaryOf(game).listed);
  void app.sync.now();
  const [waiting] = unfinished(app.saved.openGames());
  if (waiting && table?.kind === "casual" && !table.version) await app.seating.fill(waiting.id);

  /** @param {Fate} wanted */
  const say = (wanted) => {
    const count = sum(fates, ([, fate]) => fate === wanted);
    return (count > 0 || wanted === "added") && app.t(`data.${wanted}`, { count });
  };
  return sentences(say("added"), say("updated"), say("unchanged"), say("diverged"));
}

/** @param {App} app */
async function erase(app) {
  if (!(await app.sheets.confirm(app.server.kind === "none" ? "ask.erase" : "ask.eraseEverywhere")))
    return;
  // The server goes first: if it cannot be reached, it would only bring everything back.
  if (app.server.kind !== "none") {
    require(await app.sync.now(), "erase_needs_server");
    await app.server.request("DELETE", "player");
  }
  await app.profile.erase();
  app.sheets.close();
  await app.seating.fill();
  app.messages.notify(app.t("data.erased"));
}
