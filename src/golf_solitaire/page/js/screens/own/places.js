// The table as it is being entered: a button for each place, which shows its card.

/** @import {Entry} from "../../club/own/entry.js" */
/** @import {T} from "../../ui/language.js" */
import {
  GONE,
  NO_CARD,
  placesOf,
  range,
  ranksIn,
  STOCK,
  WASTE,
  WIDTH,
} from "../../club/own/entry.js";
import { DECK } from "../../facts.js";
import { h } from "../../ui/dom.js";
import { rankSign } from "../../ui/names.js";

/** @param {number} place */
export function pileAt(place) {
  if (place <= WASTE) return place < WASTE ? "column" : "waste";
  return place < GONE ? "stock" : "gone";
}

/** @param {T} t @param {number} place */
export function placeName(t, place) {
  const [row, column] = [Math.floor(place / WIDTH) + 1, (place % WIDTH) + 1];
  const number = place - (place < GONE ? STOCK : GONE) + 1;
  return t(`entry.place.${pileAt(place)}`, { row, column, number });
}

/** @param {T} t @param {Entry} entry @param {number[]} marked @param {(place: number) => void} select */
export function places(t, entry, marked, select) {
  const { cards, cursor, isOrdered, isUnderWay } = entry;
  const { needed, all } = placesOf(entry);
  const tabStop = all.includes(cursor) ? cursor : 0;

  /** @param {number} place */
  function button(place) {
    if (!all.includes(place)) return h("span");
    const [card, name] = [cards[place], placeName(t, place)];
    const isCard = Boolean(card) && card !== NO_CARD;
    const holds = isCard ? "card" : card ? "none" : "empty";
    const attributes = {
      type: "button",
      class: `place ${isCard ? "filled" : ""} ${marked.includes(place) ? "marked" : ""}`,
      "data-name": `place ${place}`,
      "aria-label": t(`entry.holds.${holds}`, { place: name, rank: card }),
      "aria-current": place === cursor && "true",
      tabindex: place === tabStop ? 0 : -1,
      translate: "no",
      onclick: () => select(place),
    };
    const blank = needed.includes(place) ? "" : "+";
    return h("button", attributes, isCard ? rankSign(card) : card ? "–" : blank);
  }

  const inStock = all.filter((place) => place >= STOCK && place < GONE);
  const gone = all.filter((place) => place >= GONE);
  /** @param {number[]} places */
  const pile = (places) =>
    places.length > 0 && h("div", { class: "places pile" }, places.map(button));
  const isWhole = needed.every((place) => cards[place]);
  const faceDown = DECK.length - ranksIn(entry).length;
  const stock = isOrdered
    ? t("entry.stock.ordered", { count: ranksIn(entry, inStock).length })
    : t(isWhole ? "entry.stock.counted" : "entry.stock.faceDown", { count: faceDown });
  return [
    h("div", { class: "places" }, range(0, WASTE).map(button)),
    h(
      "div",
      { class: "places piles" },
      h("p", {}, t("entry.place.waste")),
      button(WASTE),
      h("p", {}, stock),
    ),
    !isOrdered && inStock.length > 0 && h("p", {}, t("entry.drawn")),
    pile(inStock),
    !isOrdered && isUnderWay && h("p", {}, t("entry.gone")),
    pile(gone),
  ];
}
