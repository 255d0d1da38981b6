// The caddie's odds for each choice.

/** @import {Choice, Hint} from "../club/play/hints.js" */
/** @import {Game} from "../device/session.js" */
import { byId, h, iconButton, repaint } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { sayMove } from "../ui/words.js";

/** Its chance, once that is known, and its average. @param {Choice} choice @param {Pick<Hint, "exact" | "at_least">} hint */
export function oddsInWords({ win, score, certain }, { exact, at_least }) {
  const average = t(at_least ? "odds.averageAtMost" : "odds.average", {
    count: score,
    decimals: 1,
  });
  if (win === null) return ["", average];
  const wins = at_least ? Math.floor(win * 100) : Math.round(win * 100);
  let chance = { 0: "rare", 100: "sure" }[wins] ?? (exact ? "exact" : "about");
  if (at_least) chance = wins ? "atLeast" : "unknown";
  if (certain) chance = win ? "won" : "lost";
  return [t(`odds.chance.${chance}`, { wins: Math.min(wins, 99) }), average];
}

export const oddsAreOpen = () => !byId("odds").hidden;

/** Answers the first choice's button. @param {Game} game @param {(move: string) => void} play */
export function openOdds({ hint, columns }, play) {
  if (!hint) return;
  const choices = hint.choices.map((choice) =>
    h(
      "button",
      {
        type: "button",
        "data-name": `odds ${choice.move}`,
        class: choice.move === hint.move && "pick",
        onclick: () => play(choice.move),
      },
      h("b", {}, sayMove("make", columns, choice.move)),
      " ",
      oddsInWords(choice, hint).flatMap((words) => [h("span", {}, words), " "]),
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
      iconButton("close", "odds.close", closeOdds),
    ),
    h("div", { class: "choices" }, choices),
    isBolder && h("p", {}, t("odds.aim")),
  );
  byId("odds").hidden = false;
  return choices[0];
}

// On a wide screen the panel lies over the board, and must not hide the keyboard's focus.
byId("board").addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(":focus-visible")) closeOdds();
});

export function closeOdds() {
  if (byId("odds").contains(document.activeElement)) byId("hint").focus();
  byId("odds").hidden = true;
}
