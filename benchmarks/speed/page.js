// Runs in the page. Each task plays its inputs through the app, and gives the seconds that the
// player waited, with the answers. The engine works in its workers, with nothing cached.

window.timeTask = async (task, inputs) => {
  const { app } = await import("./js/main.js");
  const analysis = await import("./js/club/coach/analysis.js");
  const { along, score } = await import("./js/game/position.js");
  const { engine } = app;
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  let waited = 0;
  const timed = async (work) => {
    const began = performance.now();
    const answer = await work();
    waited += performance.now() - began;
    return answer;
  };
  const shown = (work) => timed(() => Promise.resolve().then(work).then(painted));

  const tasks = {
    frame: () => shown(() => {}),
    deal: (deal) => shown(() => app.go.play({ deal })),
    move: () => shown(() => app.go.act(app.game.moves ? "undo" : "d")),
    async hint(deal) {
      await app.go.play({ deal });
      while (!app.game.playable.length) app.go.act("d");
      await painted();
      await shown(async () => {
        app.go.act("hint");
        while (app.game.waits) await new Promise((on) => setTimeout(on));
      });
    },
    "medium deal": (first) => timed(() => engine.findDeal("medium", "classic", 1, first)),
    advice: async (start) => (await timed(() => analysis.adviceOn(start, "score", engine))).best,
    review: async (game) => (await timed(() => analysis.reviewOf(...game, engine))).best_possible,
    caddie: async (start) =>
      score(along(start, await timed(() => analysis.caddieLine(start, engine))).at(-1)),
    records: () => shown(app.open.records),
  };
  const answers = [];
  for (const input of inputs) answers.push(await tasks[task](input));
  return [waited / 1000, answers];
};
