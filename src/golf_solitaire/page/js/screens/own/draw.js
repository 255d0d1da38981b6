// A draw from a stock that lies face down somewhere else: the player says what turned up.

/** @import {App} from "../../app/app.js" */
import { RANKS } from "../../facts.js";
import { DRAW } from "../../game/position.js";
import { button, h, repaint } from "../../ui/dom.js";
import { Pad } from "./pad.js";

/** @param {App} app */
export function openDraw(app) {
  const { t, game } = app;
  if (!game?.own) return;
  const trouble = h("div", { class: "trouble", role: "status" });
  const pad = new Pad(t, (rank) => {
    if (game.unseen[rank]) {
      dialog.close();
      return app.go.act(DRAW + rank);
    }
    const correct = () => {
      dialog.close();
      return app.open.entry(game.id);
    };
    const why = h("p", {}, t("error.not_in_stock", { rank }));
    repaint(trouble, why, button(t, "own.correct", correct, "small"));
  });
  const { dialog, closed } = app.sheets.open("own.whichCard", "own-draw", trouble, pad.element);
  pad.show(RANKS.flatMap((rank) => Array(game.unseen[rank]).fill(rank)));
  pad.listenTo(dialog);
  app.on(
    "game",
    ({ id, moves }) => (id !== game.id || moves !== game.moves) && dialog.close(),
    closed,
  );
}
