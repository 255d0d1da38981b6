// The player's data: where it is kept, and moving, recovering and erasing it.

import { sum } from "../../club/builtins.js";
/** @import {Drill} from "../../club/coach/drills.js" */
/** @import {Copy} from "../../club/history/family.js" */
/** @import {Fate} from "../../club/history/merge.js" */
import * as archive from "../../club/history/archive.js";
import { merge } from "../../club/history/merge.js";
import { unfinished } from "../../club/history/records.js";
import { summaryOf } from "../../club/play/game.js";
import { DEFAULTS } from "../../club/settings.js";
import { changeSettings, keepDrills, profile, sync, syncNow } from "../../device/device.js";
import { Thinker } from "../../device/engine.js";
import { request, serverKind } from "../../device/server.js";
import * as session from "../../device/session.js";
import { GolfError, require } from "../../game/errors.js";
import { takeUp } from "../../navigation.js";
import { button, h, repaint } from "../../ui/dom.js";
import { date, sentences, t } from "../../ui/language.js";
import { notify } from "../../ui/messages.js";
import { aside, entry, section } from "../parts.js";
import { copy } from "../play/share.js";
import { closeSheets, confirm } from "../sheet.js";

const MAX_FILE_MB = 200;

/** @param {() => void} onChange called once the player or their settings may have changed */
export function dataSection(onChange) {
  const file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  file.onchange = async () => {
    const [chosen] = file.files ?? [];
    if (!chosen) return;
    await importFile(chosen).finally(() => {
      file.value = "";
    });
    onChange();
  };
  const where = h("p", { class: "aside", id: "sync-status" }, whereabouts());
  const left = h("div");
  const recovery = serverKind === "hosted" ? recoverySection(onChange) : null;
  void syncNow().then(() => {
    repaint(where, whereabouts());
    recovery?.refresh();
  });
  void offerLeftGames(left);
  return [
    section(
      t("data.title"),
      where,
      left,
      aside(t("data.about")),
      h(
        "div",
        { class: "actions" },
        button("data.export", exportFile),
        button("data.import", () => file.click()),
        button("data.erase", erase, "danger wide"),
      ),
      file,
    ),
    recovery?.element,
  ];
}

function whereabouts() {
  const { trouble, unsent, info } = profile;
  if (serverKind === "none") return t(trouble ? `device.${trouble}` : "data.onlyHere");
  const refused = [...sync.refused].filter(([id]) => unsent.has(id));
  const isFull = refused.some(([, { code }]) => code === "quota_full");
  const when = info.synced_at && date(info.synced_at, { dateStyle: "medium", timeStyle: "short" });
  return sentences(
    when ? t("data.synced", { when }) : t("data.neverSynced"),
    unsent.size > refused.length && t("data.unsent"),
    refused.length > 0 && t(isFull ? "data.serverFull" : "data.refused"),
    trouble && t(`device.${trouble}`),
  );
}

/** Games that this device played as another player, or for another database. @param {HTMLElement} place */
async function offerLeftGames(place) {
  const { copies, drills } = await profile.others();
  const [fates] = merge(profile.saved, copies);
  const count = sum(fates, ([game, fate]) => fate !== "unchanged" && summaryOf(game).listed);
  const add = async () => {
    if (!(await confirm("ask.addLeft", { count }))) return;
    repaint(place);
    notify(await takeIn({ copies, drills }));
  };
  if (!count) return;
  const offer = h("div", { class: "actions" }, button("data.addLeft", add, "wide"));
  repaint(place, aside(t("data.left", { count })), offer);
}

/** @param {() => void} onRecover */
function recoverySection(onRecover) {
  const state = h("p", { class: "aside" });
  const shown = h("div", { class: "recovery" }, button("recovery.make", makeCode));
  const refresh = () =>
    repaint(state, t(profile.info.has_recovery_code ? "recovery.exists" : "recovery.about"));

  async function makeCode() {
    // Another device may have made one since the last sync.
    require(await syncNow(), "unreachable");
    if (profile.info.has_recovery_code && !(await confirm("ask.newCode"))) return;
    const { code } = await request("POST", "recovery-code");
    await profile.note({ has_recovery_code: true });
    const copyCode = button("recovery.copy", () => copy(code, t("recovery.copied")), "small");
    repaint(shown, h("code", {}, code), copyCode);
    refresh();
    notify(t("recovery.made"));
  }

  /** @param {string} code */
  async function recover(code) {
    if (hasPlayed() && !(await confirm("ask.recover"))) return;
    await syncNow();
    await request("POST", "recover", { code });
    const isHere = await syncNow();
    onRecover();
    notify(t(isHere ? "recovery.recovered" : "recovery.coming"));
  }

  refresh();
  const field = { autocapitalize: "characters", spellcheck: "false" };
  const form = entry(t("recovery.field"), field, t("recovery.recover"), recover);
  return { element: section(t("recovery.title"), state, shown, form), refresh };
}

const hasPlayed = () => profile.saved.summaries().some(({ listed }) => listed);

function exportFile() {
  const href = URL.createObjectURL(
    new Blob([archive.write(profile.saved)], { type: "application/json" }),
  );
  h("a", { href, download: "golf-solitaire.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file */
async function importFile(file) {
  require(file.size <= MAX_FILE_MB * 2 ** 20, "file_too_large", { megabytes: MAX_FILE_MB });
  notify(t("data.checking"));
  const checker = new Thinker();
  const content = await archive
    .read(await textOf(file), checker.engine)
    .finally(() => checker.stop());
  // What a new player starts with is dated 0, and was not their choice.
  const isBlank = !hasPlayed() && Object.values(profile.saved.choices).every(([when]) => !when);
  if (isBlank) changeSettings({ ...DEFAULTS, ...content.settings });
  const outcome = await takeIn(content);
  notify(sentences(outcome, t(isBlank ? "data.settingsTaken" : "data.settingsKept")));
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
 * @param {{copies: Copy[], drills: Drill[]}} found
 */
async function takeIn({ copies, drills }) {
  keepDrills(drills);
  const table = session.current();
  const fates = (await profile.add(copies)).filter(([game]) => summaryOf(game).listed);
  void syncNow();
  const [waiting] = unfinished(profile.saved.openGames());
  if (waiting && table?.kind === "casual" && !table.version) await takeUp(waiting.id);

  /** @param {Fate} wanted */
  const say = (wanted) => {
    const count = sum(fates, ([, fate]) => fate === wanted);
    return (count > 0 || wanted === "added") && t(`data.${wanted}`, { count });
  };
  return sentences(say("added"), say("updated"), say("unchanged"), say("diverged"));
}

async function erase() {
  if (!(await confirm(serverKind === "none" ? "ask.erase" : "ask.eraseEverywhere"))) return;
  // The server goes first: if it cannot be reached, it would only bring everything back.
  if (serverKind !== "none") {
    require(await syncNow(), "erase_needs_server");
    await request("DELETE", "player");
  }
  await profile.erase();
  closeSheets();
  await takeUp();
  notify(t("data.erased"));
}
