// A drill's answer: the verdict, and for each choice where it leads and its odds.

/** @import {Odds} from "../../club/coach/analysis.js" */
/** @import {Reason} from "../../club/coach/reasons.js" */
/** @import {Position} from "../../game/position.js" */
/** @import {T} from "../../ui/language.js" */
import { sorted } from "../../club/builtins.js";
import { costOf, isRight } from "../../club/coach/reasons.js";
import { legalMoves } from "../../game/position.js";
import { h, repaint } from "../../ui/dom.js";
import { sentences } from "../../ui/language.js";
import { labels, oddsInWords, sayMove, strokes } from "../../ui/names.js";
import { lead } from "../../ui/parts.js";
import { sayReason } from "../../ui/reasons.js";

export class Answer {
  #position;
  #odds;
  /** @type {Map<string, HTMLElement>} By move. They are filled in as the engine finds them. */
  #reasons;
  #t;

  /** @param {T} t @param {Position} position @param {Odds} odds */
  constructor(t, position, odds) {
    this.#t = t;
    this.#position = position;
    this.#odds = odds;
    /** The best first. */
    this.moves = sorted(legalMoves(position), (move) => [move !== odds.best, odds.score[move]]);
    const waiting = () => h("p", { class: "reasons", "aria-busy": "true" }, t("hint.thinking"));
    this.#reasons = new Map(this.moves.map((move) => [move, waiting()]));
  }

  /** @param {string} move @param {Reason[]} reasons */
  explain(move, reasons) {
    const words = sentences(...reasons.map((reason) => sayReason(this.#t, reason)));
    const place = /** @type {HTMLElement} */ (this.#reasons.get(move));
    place.ariaBusy = "false";
    repaint(place, words);
  }

  /** @param {string | null} chosen null if the player asked for the answer */
  verdict(chosen) {
    const [odds, { columns }] = [this.#odds, this.#position];
    if (chosen === null) return lead(sayMove(this.#t, "advise", columns, odds.best));
    if (isRight(odds, chosen))
      return lead(this.#t(chosen === odds.best ? "drills.right" : "drills.asGood"));
    const cost = costOf(odds, chosen);
    // Rounded to one place, a narrow miss would read as within the tolerance.
    const amount = cost < 0.15 ? { count: cost, decimals: 2 } : strokes(cost);
    return lead(
      sentences(
        this.#t(`drills.miss.${odds.exact ? "exact" : "about"}`, amount),
        sayMove(this.#t, "better", columns, odds.best),
      ),
    );
  }

  /** @param {string | null} chosen @param {string} [played] in the player's own game */
  choices(chosen, played) {
    const odds = this.#odds;
    const items = this.moves.map((move) => {
      const [score, win, certain] = [odds.score[move], odds.win[move], odds.certain[move]];
      const tags = labels(
        move === odds.best && this.#t("drills.tags.best"),
        move === chosen && this.#t("drills.tags.chosen"),
        move === played && this.#t("drills.tags.played"),
      );
      return h(
        "li",
        { class: move === odds.best && "best" },
        h(
          "p",
          {},
          h("b", {}, sayMove(this.#t, "make", this.#position.columns, move)),
          " ",
          h("small", {}, tags),
        ),
        this.#reasons.get(move),
        h(
          "p",
          {},
          sentences(...oddsInWords(this.#t, { move, score, win, certain }, odds).reverse()),
        ),
      );
    });
    return h("ul", { class: "answers" }, items);
  }
}
