// The caddie's odds for each choice.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { byId, h, iconButton, repaint } from "../ui/dom.js";
import { oddsInWords, sayMove } from "../ui/names.js";

export const oddsAreOpen = () => !byId("odds").hidden;

/** Answers the first choice's button. @param {App} app @param {Game} game */
export function openOdds(app, { hint, columns }) {
  const { t } = app;
  if (!hint || hint.choices.length < 2) return;
  const choices = hint.choices.map((choice) =>
    h(
      "button",
      {
        type: "button",
        "data-name": `odds ${choice.move}`,
        class: choice.move === hint.move && "pick",
        onclick: () => app.go.act(choice.move),
      },
      h("b", {}, sayMove(t, "make", columns, choice.move)),
      " ",
      oddsInWords(t, choice, hint).flatMap((words) => [h("span", {}, words), " "]),
    ),
  );
  const title = t(hint.exact ? "odds.exact" : "odds.estimated");
  const [pick, ...rest] = hint.choices.map(({ win }) => Math.round((win ?? 0) * 100));
  const isBolder = rest.some((wins) => wins > pick);
  repaint(
    byId("odds"),
    h(
      "header",
      {},
      h("h2", { id: "odds-title" }, title),
      iconButton(t, "close", "odds.close", closeOdds),
    ),
    h("div", { class: "choices" }, choices),
    isBolder && h("p", {}, t("odds.aim")),
  );
  byId("odds").hidden = false;
  return choices[0];
}

export function closeOdds() {
  if (byId("odds").contains(document.activeElement)) byId("hint").focus();
  byId("odds").hidden = true;
}
