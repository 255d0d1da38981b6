// What is wrong with the top screen, apart from clipped text: something lies over something else,
// a panel is empty, a word is broken in the middle, or a card is too small to read.
() => {
  const scope =
    [...document.querySelectorAll("dialog[open]")].at(-1) ??
    document.querySelector("[aria-expanded=true] + #menu-items") ??
    document.querySelector("main");
  const faults = new Set();
  const nameOf = (one) =>
    one.id ? `#${one.id}` : (one.dataset.name ?? [one.localName, ...one.classList].join("."));
  const ancestors = (one) => (one === scope ? [one] : [one, ...ancestors(one.parentElement)]);
  const find = (one, test) => ancestors(one).find((box) => test(getComputedStyle(box)));
  const isShown = (one) =>
    one.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
    !find(one, ({ clipPath }) => clipPath !== "none");
  const all = (selector) => [...scope.querySelectorAll(selector)].filter(isShown);

  // Each control and each line of text, with the part of the screen that it takes.
  const things = [];
  const add = (name, element, { left, right, top, bottom }, slack) => {
    const scroller = find(element, ({ overflowY }) => overflowY === "auto");
    const pinned = find(element, ({ position }) => position === "sticky");
    const box = { left: left + 2, right: right - 2, top: top + slack, bottom: bottom - slack };
    things.push({ name, element, scroller, pinned, ...box });
  };
  for (const control of all("button, a, select, input:not(label *), summary"))
    add(nameOf(control), control, control.getBoundingClientRect(), 4);

  const words = new Intl.Segmenter(document.documentElement.lang, { granularity: "word" });
  const range = new Range();
  const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const [text, parent] = [node.data, node.parentElement];
    if (!text.trim() || parent.closest(".board") || !isShown(parent)) continue;
    if (/undefined|NaN|\{\{|\[object/.test(text)) faults.add(`“${text}” is not a sentence`);
    range.selectNode(node);
    const lines = [...range.getClientRects()];
    for (const line of lines) add(`“${text}”`, parent, line, line.height / 4);
    // A code or a player's name can be of any length.
    if (lines.length < 2 || parent.closest("code, bdi, .name")) continue;
    for (const { segment, index } of words.segment(text)) {
      // Japanese may break anywhere, and a word with a soft hyphen is meant to.
      if (!/^[\p{sc=Latin}\p{sc=Cyrillic}]+$/u.test(segment)) continue;
      range.setStart(node, index);
      range.setEnd(node, index + segment.length);
      const parts = [...range.getClientRects()].filter(({ width }) => width);
      // A word that is about as wide as the screen has to break somewhere.
      const couldFit = parts.reduce((sum, { width }) => sum + width, 0) < innerWidth * 0.8;
      if (parts.length > 1 && couldFit) faults.add(`“${segment}” is broken in ${nameOf(parent)}`);
    }
  }

  // Content may scroll under a pinned bar, as long as the bar leaves most of the room.
  const isSlimBar = (pinned) =>
    pinned && pinned.offsetHeight < pinned.closest(".sheet-body").clientHeight / 3;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
    Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
  things.forEach((a, index) => {
    for (const b of things.slice(0, index)) {
      if (a.scroller !== b.scroller || !overlap(a, b)) continue;
      if (a.element.contains(b.element) || b.element.contains(a.element)) continue;
      if (a.pinned === b.pinned) faults.add(`${a.name} and ${b.name} overlap`);
      else if (!isSlimBar(a.pinned ?? b.pinned))
        faults.add(`${nameOf(a.pinned ?? b.pinned)} is pinned over much of the sheet`);
    }
  });

  // A tap in the middle of a control must reach it.
  for (const { name, element, scroller, left, right, top, bottom } of things) {
    if (!element.matches("button:enabled, select") || element.closest("[inert]")) continue;
    const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    if (!hit || element.contains(hit) || !(scroller ?? scope).contains(hit)) continue;
    if (!find(hit, ({ position }) => position === "sticky"))
      faults.add(`${name} is under ${nameOf(hit)}`);
  }

  for (const panel of all(".sheet-body, .sheet section, #result")) {
    const content = [...panel.children].filter((child) => !child.matches("h3"));
    if (!content.some((child) => child.textContent.trim() || child.querySelector("svg, input")))
      faults.add(`${nameOf(panel)} is empty`);
  }
  for (const scroller of new Set(things.map(({ scroller }) => scroller).filter(Boolean))) {
    if (scroller.clientHeight < Math.min(scroller.scrollHeight, innerHeight / 4))
      faults.add(`${nameOf(scroller)} is squeezed to a slit`);
  }
  for (const cards of all(".board, .example")) {
    const { offsetWidth, offsetHeight } = cards.querySelector(".face") ?? {};
    if (offsetWidth < 18 || offsetHeight > 2 * offsetWidth)
      faults.add(`the cards in ${nameOf(cards)} cannot be read`);
  }
  return [...faults];
};
