// The caddie's chance of winning with each choice, in a row under its hint.

/** @import {App} from "../app/app.js" */
/** @import {Choice, Hint} from "../club/play/hints.js" */
/** @import {Game} from "../device/sessions/session.js" */
/** @import {T} from "../ui/language.js" */
import { sorted } from "../club/builtins.js";
import { byId, h, repaint, svg } from "../ui/dom.js";
import { oddsInWords, rankSign, sayMove } from "../ui/names.js";

/** @param {App} app @param {Game} game */
export function showOdds(app, { hint, columns }) {
  const [{ t }, row] = [app, byId("odds")];
  row.hidden = !hint || hint.choices.length < 2;
  if (!hint || row.hidden) return;
  const chips = sorted(hint.choices, ({ move }) => move).map((choice) => {
    const card = columns[Number(choice.move) - 1]?.at(-1);
    const title = [sayMove(t, "make", columns, choice.move), ...oddsInWords(t, choice, hint)];
    const suit = card?.[1] && svg("svg", {}, svg("use", { href: `#suit-${card[1]}` }));
    return h(
      "button",
      {
        type: "button",
        "data-name": `odds ${choice.move}`,
        class: choice.move === hint.move && "pick",
        title: title.join("\n"),
        onclick: () => app.go.attempt(choice.move),
      },
      h("span", { class: "unseen" }, title.join(" ")),
      h(
        "b",
        { "aria-hidden": "true", translate: card && "no" },
        card ? rankSign(card) : title[0],
        suit,
      ),
      h("span", { class: "chance", "aria-hidden": "true" }, chance(t, choice, hint)),
    );
  });
  row.ariaLabel = t("odds.wins");
  repaint(row, h("small", { "aria-hidden": "true" }, row.ariaLabel), chips);
}

/** Only what is proved is shown as none or all. @param {T} t @param {Choice} choice @param {Hint} hint */
function chance(t, { win, certain }, { exact }) {
  if (win === null) return "…";
  if (certain) return t.percent(win ? 1 : 0);
  if (win < 0.005) return `<${t.percent(0.01)}`;
  return win >= 0.995 ? `>${t.percent(0.99)}` : (exact ? "" : "≈") + t.percent(win);
}
