// A new player's first hole, which teaches by doing: each prompt follows from the cards.

/** @import {App} from "../app/app.js" */
/** @import {Game} from "../device/sessions/session.js" */
import { split } from "../game/position.js";
import { wanted } from "../ui/refusals.js";

// By then the player has played, made a run and drawn.
const [PLAYS, DRAWS] = [6, 2];

/** What to do next, or "" once the player knows. @param {App} app @param {Game} game */
export function prompt(app, game) {
  const { t } = app;
  if (!app.settings.guided) return "";
  const [ranks, { waste }] = [wanted(game), game];
  if (progress(game)) return t("guide.goal");
  if (!game.playable.length) {
    if (!game.moves) return t("message.firstDraw");
    return ranks.length ? t("guide.draw") : t("guide.king");
  }
  if (!game.longest_run) return t("guide.play", { ranks, waste });
  return game.run ? t("guide.run", { waste }) : t("guide.again", { waste });
}

/** The guide ends a few moves after its last prompt, or with the hole. @param {App} app @param {Game} game */
export function followGuide(app, game) {
  const isOver = game.begun && game.status !== "playing";
  if (app.settings.guided && (isOver || progress(game) > 3)) app.changeSettings({ guided: false });
}

/** How many moves have been made since the player had tried everything. @param {Game} game */
function progress({ moves }) {
  let [plays, draws, since] = [0, 0, 0];
  for (const move of split(moves)) {
    if (move === "d") draws += 1;
    else plays += 1;
    if (plays >= PLAYS && draws >= DRAWS) since += 1;
  }
  return since;
}
