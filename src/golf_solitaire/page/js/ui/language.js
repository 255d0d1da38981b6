// The player's language: which it is, its catalogue in words/, and its way with numbers and lists.

import { LANGUAGES } from "../facts.js";

/**
 * @typedef {Record<string, string | number | (string | number)[] | null | undefined>} Args
 * @typedef {ReturnType<typeof translator>} T
 */

const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?\b/i;
const PLACEHOLDER = /\{\{(\w+)(?:, (\w+))?(?:, (or))?\}\}/g;

/** From Unicode's CLDR, for browsers that do not say: where a week begins on another day than Monday. */
const FIRST_WEEKDAYS = {
  5: "MV",
  6: "AF BH DJ DZ EG IQ IR JO KW LY OM QA SD SY",
  7: `AG AS BD BR BS BT BW BZ CA CO DM DO ET GT GU HK HN ID IL IN IS JM JP KE KH KR LA MH MM MO MT MX
    MZ NI NP PA PE PH PK PR PT PY SA SG SV TH TT TW UM US VE VI WS YE ZA ZW`,
};

/** @param {string} tag */
const base = (tag) => tag.split("-")[0];

/** A card with no suit is named as a rank: by theRank in place of theCard. @param {string} form */
const withoutSuit = (form) => form.replace("card", "rank").replace("Card", "Rank");

/** @param {readonly string[]} tags @param {string} tag */
const like = (tags, tag) => tags.find((other) => base(other) === base(tag));

/**
 * Every language on offer, the most wanted first, whatever its region.
 * @param {readonly string[]} browser @param {string} setting
 */
export function rankLanguages(browser, setting) {
  const offered = Object.keys(LANGUAGES);
  return [...new Set([setting, ...browser, ...offered].flatMap((tag) => like(offered, tag) ?? []))];
}

/** A language with the player's region. @param {readonly string[]} browser @param {string} language */
export function localeOf(browser, language) {
  // On Linux a browser may pass on the system's "C" or "en-US@posix", which Intl refuses.
  const tags = browser.flatMap((tag) => tag.match(LANGUAGE_TAG)?.[0] ?? []);
  const { region } = new Intl.Locale(like(tags, language) ?? tags[0] ?? language).maximize();
  return new Intl.Locale(base(language), { region });
}

/** From 1 for Monday to 7 for Sunday. @param {any} locale @returns {number} */
export function firstWeekday(locale) {
  const listed = Object.entries(FIRST_WEEKDAYS).find(([, all]) => all.includes(locale.region));
  return (locale.getWeekInfo?.() ?? locale.weekInfo)?.firstDay ?? Number(listed?.[0] ?? 1);
}

/**
 * Makes `t`, which has no words until `t.load` has answered.
 * @param {(language: string) => Promise<object>} read a catalogue
 */
export function translator(read) {
  /** @type {Map<string, string>} */
  let catalogue = new Map();
  let loads = 0;
  /** @type {Map<number, Intl.NumberFormat>} By decimals. They are slow to make. */
  const numberFormats = new Map();

  /**
   * The catalogue's text for a key. `count` picks the plural, and is shown with `decimals` places.
   * `{{card, theCard}}` names a card or rank by the catalogue's own forms.theCard, so that each
   * language has the cases that it needs. An array becomes a list, by "or" in `{{ranks, aRank, or}}`.
   * @param {string} key @param {Args} [args] @returns {string}
   */
  function t(key, args = {}) {
    const decimals = Number(args.decimals ?? 0);
    const text = catalogue.get(key) ?? pluralOf(key, Number(args.count), decimals);
    if (text === undefined) console.error(`The ${t.language} catalogue has no ${key}`);
    return (text ?? key).replace(PLACEHOLDER, (placeholder, name, form, or) => {
      const value = args[name];
      if (value === undefined) console.error(`${key} was given no ${placeholder}`);
      /** @param {string | number | null} [one] */
      const word = (one) => {
        if (typeof one === "number") return t.number(one, name === "count" ? decimals : 0);
        if (!form || !one) return one ?? "";
        return t(`forms.${one[1] ? form : withoutSuit(form)}.${one[0]}`, { suit: one[1] });
      };
      if (!Array.isArray(value)) return word(value);
      const type = or ? "disjunction" : "conjunction";
      return new Intl.ListFormat(t.locale, { type }).format(value.map(word));
    });
  }

  /** @param {string} key @param {number} count @param {number} minimumFractionDigits */
  function pluralOf(key, count, minimumFractionDigits) {
    const form = new Intl.PluralRules(t.language || "en", { minimumFractionDigits }).select(count);
    return catalogue.get(`${key}_${form}`) ?? catalogue.get(`${key}_other`);
  }

  t.language = "";
  /** Decides how dates and numbers are written. */
  t.locale = new Intl.Locale("en");

  /**
   * Load the most wanted language that can be had. Answers the one wanted, if that is another.
   * @param {readonly string[]} browser @param {string} setting
   */
  t.load = async (browser, setting) => {
    const [load, ranked] = [++loads, rankLanguages(browser, setting)];
    // Words that the player is reading are not exchanged for a second best.
    for (const language of t.language ? ranked.slice(0, 1) : ranked) {
      if (language === t.language) break;
      const words = await read(language).catch(() => null);
      if (load !== loads) return null; // the player chose again meanwhile
      if (!words) continue;
      catalogue = new Map(flatten(words));
      [t.language, t.locale] = [language, localeOf(browser, language)];
      numberFormats.clear();
      break;
    }
    return t.language === ranked[0] ? null : ranked[0];
  };

  /** @param {string} key */
  t.has = (key) => catalogue.has(key);

  /** With a true minus sign, and never "−0". @param {number} value */
  t.number = (value, decimals = 0) => {
    const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    const format = numberFormats.get(decimals) ?? new Intl.NumberFormat(t.locale, digits);
    numberFormats.set(decimals, format);
    return format.format(Number(value.toFixed(decimals)) || 0).replace("-", "−");
  };

  /** @param {number} share from 0 to 1 */
  t.percent = (share) => share.toLocaleString(t.locale, { style: "percent" });

  /** @param {number} time in milliseconds @param {Intl.DateTimeFormatOptions} style */
  t.date = (time, style) => new Date(time).toLocaleString(t.locale, style);

  return t;
}

/** @param {string} language */
export const fetchCatalogue = async (language) => (await fetch(`words/${language}.json`)).json();

/** Whole sentences, one after another. @param {(string | false | null | undefined)[]} all */
export const sentences = (...all) =>
  all
    .filter(Boolean)
    .join(" ")
    .replace(/([。！？]) /g, "$1");

/** As nodes: what the catalogue puts in <b> is bold. For a text with no arguments. @param {string} text */
export const rich = (text) =>
  text
    .split(/<\/?b>/)
    .map((textContent, index) =>
      index % 2 ? Object.assign(document.createElement("b"), { textContent }) : textContent,
    );

/** Fill in what the HTML asks for: its text by data-t, and an attribute by data-t-NAME. @param {T} t */
export function translatePage(t) {
  document.documentElement.lang = t.language;
  for (const element of document.querySelectorAll("[data-t]"))
    element.textContent = t(element.getAttribute("data-t") ?? "");
  for (const name of ["aria-label", "title"])
    for (const element of document.querySelectorAll(`[data-t-${name}]`))
      element.setAttribute(name, t(element.getAttribute(`data-t-${name}`) ?? ""));
}

/** @param {object} group @returns {[string, string][]} */
function flatten(group, prefix = "") {
  return Object.entries(group).flatMap(([name, value]) =>
    typeof value === "string" ? [[prefix + name, value]] : flatten(value, `${prefix}${name}.`),
  );
}
