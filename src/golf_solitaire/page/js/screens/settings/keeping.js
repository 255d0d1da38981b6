// Keeping games that only this browser has, and bringing them over to an installed app.

/** @import {App} from "../../app/app.js" */
import { browserKind, homeAddress } from "../../device/host.js";
import { button, h } from "../../ui/dom.js";
import { actions, aside, section } from "../../ui/parts.js";
import { linkEntry } from "../../ui/share.js";
import { exportFile, importer } from "./data.js";
import { codeEntry } from "./recovery.js";

/** @param {App} app */
export function openKeeping(app) {
  const [{ t }, place] = [app, browserKind()];
  const ownTab = h(
    "a",
    { class: "button", href: homeAddress(), target: "_blank" },
    t("keeping.ownTab"),
  );
  app.sheets.open(
    "data.title",
    "",
    h("p", {}, t(`keeping.risk.${place}`)),
    aside(t(`keeping.remedy.${place}`)),
    actions(
      place === "frame" && ownTab,
      button(t, "data.export", () => exportFile(app), "primary"),
    ),
  );
}

/** @param {App} app */
export function openArrival(app) {
  const [{ t }, hasServer, file] = [app, app.server.kind === "hosted", importer(app)];
  app.sheets.open(
    "data.title",
    "",
    h("p", {}, t(hasServer ? "arrival.byCode" : "arrival.byFile")),
    hasServer
      ? codeEntry(app, () => {})
      : [actions(button(t, "data.import", file.choose, "primary")), file.element],
    section(t("link.title"), aside(t("arrival.links")), linkEntry(app)),
  );
}
