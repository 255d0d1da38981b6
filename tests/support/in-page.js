// Runs in each page of a browser test before the page's own scripts. `Table` calls `testing`.

{
  const TABLE_IS_READY = "body:not(.busy, .opening) #board[aria-busy=false]";
  // A test may replace the page's timers.
  const [later, cancel] = [setTimeout.bind(window), clearTimeout.bind(window)];
  const mainScript = () => document.querySelector('script[src$="js/main.js"]')?.src;
  const theApp = async () => (await import(mainScript())).app;

  /** Fails if the promise takes too long, since Playwright itself would wait for ever. */
  function patiently(what, promise) {
    return new Promise((resolve, reject) => {
      const timer = later(() => reject(new Error(`Gave up waiting for ${what}`)), testing.patience);
      promise.then(resolve, reject).finally(() => cancel(timer));
    });
  }

  /** Resolves once a condition on the document or the tab's history holds. */
  async function until(holds) {
    while (!holds())
      await new Promise((changed) => {
        const observer = new MutationObserver(stop);
        function stop() {
          observer.disconnect();
          removeEventListener("popstate", stop);
          changed();
        }
        observer.observe(document, { subtree: true, childList: true, attributes: true });
        addEventListener("popstate", stop);
      });
  }

  // A closed sheet's entry leaves the tab's history a moment later, and would cut a navigation short.
  const historyIsStill = () =>
    (history.state?.sheets ?? 0) <= document.querySelectorAll("dialog[open]").length;

  window.testing = {
    settle: () =>
      patiently(
        "the table",
        until(() => document.querySelector(TABLE_IS_READY) && historyIsStill()),
      ),

    async idle() {
      await testing.settle();
      const app = await theApp();
      // Released pages up to 3.0 have no `idle`.
      if (app?.idle) await patiently("the app to be idle", app.idle());
      await testing.settle();
    },

    sheetsAre: (count) =>
      patiently(
        `${count} sheets`,
        until(() => document.querySelectorAll("dialog").length === count && historyIsStill()),
      ),

    /** A result's buttons ignore taps for half a second, which only its own test waits for. */
    wakeResult() {
      for (const buttons of document.querySelectorAll("#result fieldset")) buttons.disabled = false;
    },

    setStyles(text) {
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync(text);
    },

    /** Make these moves, and draw the table only after the last. */
    async play(moves) {
      const app = await theApp();
      app.show = () => {};
      for (const move of moves) app.go.act(move);
      delete app.show;
      app.show();
    },

    async skipToHole(hole, isWinning) {
      const app = await theApp();
      while (app.game.hole < hole) {
        const solution = isWinning && (await app.engine.solve(app.session.hole().position));
        await testing.play(solution.moves ?? ["resign"]);
        await app.go.goToHole(app.game.round, app.game.hole + 1);
      }
    },
  };

  // Copying ends a moment after its tap, and `Table` must not read the clipboard before then.
  if (navigator.clipboard) {
    const write = navigator.clipboard.writeText.bind(navigator.clipboard);
    navigator.clipboard.writeText = (text) => (testing.copying = write(text));
  }

  // The page ignores a quick second tap in one place, so each tap is dated a second after the last.
  let added = 0;
  const spaceOut = (tap) => {
    if (testing.keepsTapTimes) return;
    added += 1000;
    Object.defineProperty(tap, "timeStamp", { value: tap.timeStamp + added });
  };
  addEventListener("pointerdown", spaceOut, true);

  /** Going over a hole takes a second or two. Unless a sheet is open to show it, few tests need it. */
  function skipGoingOver(analyst) {
    const engineFor = analyst.engine.bind(analyst);
    const isSkipped = (name) =>
      ["decisions", "hindsight"].includes(name) && !document.querySelector("dialog[open]");
    const get = (engine, name) => (isSkipped(name) ? () => new Promise(() => {}) : engine[name]);
    analyst.engine = (...how) => new Proxy(engineFor(...how), { get });
  }

  /** Use the engine's answers from earlier tests, and pass new ones to `Table` through the console. */
  function shareAnswers(answers) {
    const [find, keep] = [answers.find.bind(answers), answers.keep.bind(answers)];
    answers.find = async (question) => testing.answers[question] ?? find(question);
    answers.keep = (question, answer) => {
      console.debug(`answered ${JSON.stringify({ [question]: answer })}`);
      return keep(question, answer);
    };
  }

  addEventListener("DOMContentLoaded", async () => {
    if (!testing.answers || !mainScript()) return;
    const analyst = (await theApp().catch(() => {}))?.analyst;
    if (!analyst) return;
    if (!testing.isAnalysing) skipGoingOver(analyst);
    shareAnswers(analyst.answers);
  });
}
