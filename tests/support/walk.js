// The walk's hands and eyes in the page. walk.py decides what to press.
async (checks) => {
  const { app } = await import("./js/main.js");
  const CONTROLS = "button:enabled, select, input:not([type=file]), summary";
  const BUSY = ".sheet .loading, .sheet [aria-busy=true], dialog:not([open])";
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  let controls = [];

  /** Controls of one kind, such as a calendar's days, share a name. */
  const kindOf = (control) =>
    (control.dataset.name || control.id || control.name || control.className || control.localName)
      .replace(/\d+|^(rank|column) .*/g, "$1")
      .trim();

  async function settle() {
    const deadline = performance.now() + testing.patience;
    for (let busy = true; busy; ) {
      await testing.idle();
      await frame();
      busy = document.querySelector(BUSY);
      if (busy && performance.now() > deadline) throw new Error(`Still busy: ${busy.outerHTML}`);
    }
    testing.wakeResult();
  }

  return {
    /** Check the screen at both sizes of text, and list what can be pressed. */
    async look() {
      await settle();
      const faults = [];
      for (const size of ["100%", "200%"].sort((one) => (one === this.size ? -1 : 1))) {
        if (size !== this.size) {
          document.documentElement.style.fontSize = this.size = size;
          await frame();
        }
        faults.push(...checks.flatMap((check) => check()).map((fault) => [size, fault]));
      }
      const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
      const menu = document.querySelector("#more:has([aria-expanded=true])");
      controls = [...(sheet ?? menu ?? document).querySelectorAll(CONTROLS)].filter(
        (one) => one.checkVisibility({ visibilityProperty: true }) && !one.closest("[inert]"),
      );
      return {
        faults,
        screen: sheet?.dataset.title ?? (menu ? "menu" : app.game.status),
        game: app.game,
        controls: controls.map((one) => [kindOf(one), one.matches(".primary")]),
      };
    },

    /** `chance` is from 0 to 1, and picks an option or a slider's value. */
    press({ index, chance, text }) {
      const control = controls[index];
      if (control.matches("select")) control.selectedIndex = chance * control.length;
      else if (control.type === "range") control.value = Math.round(chance * control.max);
      else if (control.type === "text") control.value = text;
      else return control.click();
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
      if (control.type === "text") control.form?.requestSubmit();
    },

    /** Make these moves, and then any that are legal, until the game is over. */
    async playOut(moves) {
      await testing.play(moves);
      while (app.game.status === "playing" && !document.querySelector("dialog")) {
        const before = app.game.moves;
        app.go.act(String(app.game.playable[0] ?? "d"));
        if (app.game.league) await testing.idle();
        if (app.game.moves === before) return;
      }
    },
  };
};
