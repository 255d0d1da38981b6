// A result as a small picture in text. It is drawn from the lengths of runs, and so shows no card.

/** @import {Line} from "../club/friends/challenge.js" */
import { startOf } from "../club/play/game.js";
import { PAR_PER_HOLE } from "../facts.js";
import { along, score, split } from "../game/position.js";
import { runs } from "../game/scoring.js";

const ROW = 9;

/** @param {number} run */
const markOf = (run) => (run >= 8 ? "🔥" : run >= 3 ? "🟩" : run ? "🟨" : "⬜");

/** A mark for each run of a hole, or for each hole of a round. A flag is a clear. @param {Line[]} lines */
export function pictureOf(lines) {
  const scores = lines.map((line) => {
    const moves = split(line.moves);
    return score(along(startOf(line), moves)[moves.length]);
  });
  if (lines.length > 1)
    return scores.map((left) => (left <= 0 ? "⛳" : left <= PAR_PER_HOLE ? "🟩" : "⬜")).join("");
  const marks = [...runs(split(lines[0].moves)).map(markOf), ...(scores[0] <= 0 ? ["⛳"] : [])];
  return marks.map((mark, index) => (index && index % ROW === 0 ? `\n${mark}` : mark)).join("");
}
