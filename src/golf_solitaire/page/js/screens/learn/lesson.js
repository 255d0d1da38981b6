// A lesson: the idea, an ending played out both ways, then drills of that kind.

/** @import {App} from "../../app/app.js" */
/** @import {Kind} from "../../club/coach/kinds.js" */
/** @import {Engine} from "../../device/analyst/analyst.js" */
/** @import {Coach} from "../../device/coach.js" */
/** @import {Rules} from "../../facts.js" */
/** @import {Sheet} from "../../ui/sheets.js" */
import { sum } from "../../club/builtins.js";
import { positionOf } from "../../club/coach/drills.js";
import { DRILLS_A_LESSON, EXAMPLES, lessonDrill, taken } from "../../club/coach/lessons.js";
import { TAKES } from "../../facts.js";
import { split } from "../../game/position.js";
import { Board } from "../../ui/cards/board.js";
import { Targets } from "../../ui/cards/targets.js";
import { button, h, repaint } from "../../ui/dom.js";
import { rankSign } from "../../ui/names.js";
import { aside, lead } from "../../ui/parts.js";
import { sayReason } from "../../ui/reasons.js";
import { liesAlong } from "../review/replay.js";
import { DrillRoom } from "./drills.js";

const STEP_MS = 700;

/**
 * @param {App} app @param {Kind} kind @param {Rules} rules for made-up drills @param {Coach} coach
 * @param {() => void} showNext
 */
export function openLesson(app, kind, rules, coach, showNext) {
  const { t } = app;
  const room = new DrillRoom(app, `kinds.${kind}.lesson`);
  /** @type {boolean[]} Whether each was right. */
  const answers = [];

  /** @type {Set<string>} */
  const usedHoles = new Set();
  /** @param {Engine} engine */
  const task = (engine) =>
    lessonDrill(kind, rules, coach.mistakes(), app.saved.drills, usedHoles, app.chance, engine);

  function drill() {
    const isLast = answers.length === DRILLS_A_LESSON - 1;
    return room.set({
      task,
      label: t("lesson.drill", { number: answers.length + 1, all: DRILLS_A_LESSON }),
      isKept: true,
      onAnswer(isRight) {
        answers.push(isRight);
        if (isLast) app.keepDrills([taken(kind, app.now())]);
      },
      wayOn: () =>
        isLast
          ? button(t, "lesson.finish", finish, "primary wide")
          : button(t, "drills.next", drill, "primary wide"),
    });
  }

  function finish() {
    const right = sum(answers, (isRight) => isRight);
    const leave = () => {
      room.sheet.dialog.close();
      showNext();
    };
    const back = button(t, "lesson.back", leave, "primary");
    const marks = answers.map((isRight) => h("i", { class: isRight && "right" }));
    const summary = h(
      "div",
      { class: "lesson-end" },
      h("div", { class: "marks", "aria-hidden": "true" }, marks),
      lead(t("lesson.result", { right, all: answers.length })),
      h("p", {}, t(`kinds.${kind}.idea`)),
      right < answers.length && aside(t("lesson.missed")),
      h("div", { class: "actions" }, back),
    );
    room.sheet.paint(summary);
    back.focus();
  }

  showExample(app, room.sheet, kind, drill);
}

/** @param {App} app @param {Sheet} sheet @param {Kind} kind @param {() => unknown} goOn */
function showExample(app, sheet, kind, goOn) {
  const { t } = app;
  const example = EXAMPLES[kind];
  const start = positionOf(example.position);
  const board = new Board(app, h("div"));
  const caption = h("p", { class: "lesson-caption", role: "status" }, t("lesson.look"));
  const actions = h("div", { class: "actions" });
  // They take no move, and tell a screen reader where the cards lie.
  const targets = new Targets(t, board, () => {});
  /** @param {string[]} moves */
  function layAfter(moves) {
    const lie = liesAlong(start, moves)[moves.length];
    const waste = lie.pile[moves.length];
    targets.show({ ...lie, waste, playable: [], takes: TAKES[start.rules] }, false);
    return lie;
  }
  let timer = 0;

  /** @param {"slip" | "better"} way */
  function play(way) {
    const moves = split(example[way]);
    const story = t(`kinds.${kind}.${way}`);
    /** @param {number} made */
    function show(made) {
      const lie = layAfter(moves.slice(0, made));
      board.show(lie, made ? {} : { [way === "slip" ? "wrong" : "hinted"]: moves[0] });
      if (made < moves.length) timer = setTimeout(show, made ? STEP_MS : 2 * STEP_MS, made + 1);
      else caption.append(" ", h("b", {}, ending(lie.columns.flat().length)));
    }
    clearTimeout(timer);
    repaint(caption, story);
    offer(way === "slip" ? "better" : "drills");
    show(0);
  }

  /** @param {number} count */
  const ending = (count) => sayReason(t, count ? { kind: "ends", count } : { kind: "clears" });

  /** @param {"slip" | "better" | "drills"} next */
  function offer(next) {
    const look = (/** @type {typeof next} */ name) => (name === next ? "primary" : "");
    repaint(
      actions,
      button(t, "lesson.slip", () => play("slip"), look("slip")),
      button(t, "drills.reveal", () => play("better"), look("better")),
      button(t, "drills.start", goOn, `wide ${look("drills")}`),
    );
  }

  sheet.paint(
    h("p", {}, t(`kinds.${kind}.idea`)),
    h(
      "div",
      { class: "felt short" },
      board.element,
      h("p", {}, t("lesson.stock", { rank: rankSign(start.stock[0]) })),
    ),
    caption,
    actions,
  );
  board.reset(layAfter([]));
  offer("slip");
}
