// Recovery codes, which join a player's devices.

/** @import {App} from "../../app/app.js" */
import * as journeys from "../../device/journeys.js";
import { require } from "../../game/errors.js";
import { button, h, repaint } from "../../ui/dom.js";
import { aside, entry, section } from "../../ui/parts.js";
import { copy } from "../../ui/share.js";

/** For a device that is no longer joined to the player's others. @param {App} app */
export function openRecovery(app) {
  const draw = recoverySection(app, () => dialog.close());
  const { dialog } = app.sheets.open("recovery.join", "", aside(app.t("recovery.how")), draw());
}

/** Returns a function that draws the section as things stand. A new code shows until the sheet closes. @param {App} app */
export function recoverySection(app, onRecovered = () => {}) {
  const { t } = app;
  const element = h("div");
  let [code, drawn] = ["", ""];
  /** @type {[language: string, form: HTMLElement] | undefined} Kept, with what is being typed. */
  let form;

  async function makeCode() {
    // Another device may have made one since the last sync.
    require((await app.sync.now()) || !app.sync.isPossible, "unreachable");
    if (app.profile.info.has_recovery_code && !(await app.sheets.confirm("ask.newCode"))) return;
    ({ code } = await app.server.request("POST", "recovery-code"));
    await app.profile.note({ has_recovery_code: true, was_forgotten: false });
    draw();
    app.messages.notify(t("recovery.made"));
  }

  function draw() {
    // A sync ends at any moment, and must not take the field from under the player's fingers.
    const facts = `${t.language} ${code} ${app.profile.info.has_recovery_code}`;
    if (app.server.kind !== "hosted" || facts === drawn) return element;
    drawn = facts;
    if (form?.[0] !== t.language) form = [t.language, codeEntry(app, forgetCode)];
    const copyCode = button(
      t,
      "recovery.copy",
      () => copy(app, code, t("recovery.copied")),
      "small",
    );
    const shown = code ? [h("code", {}, code), copyCode] : button(t, "recovery.make", makeCode);
    const state = t(app.profile.info.has_recovery_code ? "recovery.exists" : "recovery.about");
    const own = h("div", { class: "recovery" }, shown);
    repaint(element, section(t("recovery.title"), aside(state), own, form[1]));
    return element;
  }

  /** After a recovery, a code on show is the previous player's. */
  function forgetCode() {
    code = "";
    onRecovered();
    app.emit("settings");
  }
  return draw;
}

/** @param {App} app @param {() => void} onRecovered */
export function codeEntry(app, onRecovered) {
  const { t } = app;
  /** @param {string} code */
  async function recover(code) {
    const isHere = await journeys.recover(app, code, () => app.sheets.confirm("ask.recover"));
    if (isHere === null) return;
    onRecovered();
    // This waits for the new player's game, whose arrival on the table would clear the message.
    const say = () => app.messages.notify(t(isHere ? "recovery.recovered" : "recovery.coming"));
    await app.go.queue(say);
  }
  const field = { id: "recovery-code", autocapitalize: "characters", spellcheck: "false" };
  return entry(t("recovery.field"), field, t("recovery.recover"), recover);
}
