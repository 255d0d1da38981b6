// Written by scripts/write_facts.py from the Python package. Change it there.

/** @typedef {{day: string, counts: boolean}} Day */
/** @typedef {{day: string, rules: Rules, cards: Array<string>, best_possible: number, plays: Array<PlayView>}} DayView */
/** @typedef {{id: string, name: string, rules: Rules, time_zone: string, today: string, closes_at: number, own_hole: Score | null}} LeagueSummary */
/** @typedef {{id: string, name: string, rules: Rules, time_zone: string, today: string, closes_at: number, own_hole: Score | null, me: string, invite: string | null, members: Array<MemberView>, missed: number, days: Array<Day>, standings: Array<Row>, past_weeks: Array<PastWeek>}} LeagueView */
/** @typedef {{id: string, nickname: string}} MemberView */
/** @typedef {{monday: string, total: number, winners: Array<string>}} PastWeek */
/** @typedef {{score: number, finished: boolean, decisions: number | null, member: string, nickname: string, moves: string}} PlayView */
/** @typedef {{member: string, nickname: string, rank: number, total: number, decisions: number | null, scores: Array<Score | null>}} Row */
/** @typedef {"classic" | "queens" | "wrap"} Rules */
/** @typedef {{score: number, finished: boolean, decisions: number | null}} Score */
/** @typedef {"golf" | "cards" | "points"} Scoring */
/** @typedef {{rules: Rules, decks: number, scoring: Scoring, winnable_only: boolean, grade: "easy" | "medium" | "hard" | "any", adviser: "solver" | "caddie", theme: "system" | "light" | "dark", four_colours: boolean, highlight_playable: boolean, count_ranks: boolean, sounds: boolean, left_handed: boolean, shortcuts: boolean, language: "auto" | "en" | "de" | "es" | "fr" | "pt-BR" | "ru" | "ja", felt: string, back: string, calm: boolean, guided: boolean}} Settings */
/** @typedef {"easy" | "medium" | "hard"} Level */
/** @typedef {"easy" | "medium" | "hard" | "unwinnable"} Grade */

/** @type {string[]} */
export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K"];
/** @type {string[]} */
export const DECK = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "TC", "JC", "QC", "KC", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "TS", "JS", "QS", "KS", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "TD", "JD", "QD", "KD"];
/** @type {Rules[]} */
export const RULES = ["classic", "queens", "wrap"];
/** @type {Record<Rules, Record<string, string>>} */
export const TAKES = {"classic": {"A": "2", "2": "A3", "3": "24", "4": "35", "5": "46", "6": "57", "7": "68", "8": "79", "9": "8T", "T": "9J", "J": "TQ", "Q": "JK", "K": ""}, "queens": {"A": "2", "2": "A3", "3": "24", "4": "35", "5": "46", "6": "57", "7": "68", "8": "79", "9": "8T", "T": "9J", "J": "TQ", "Q": "JK", "K": "Q"}, "wrap": {"A": "2K", "2": "A3", "3": "24", "4": "35", "5": "46", "6": "57", "7": "68", "8": "79", "9": "8T", "T": "9J", "J": "TQ", "Q": "JK", "K": "AQ"}};
/** @type {{columns: number, height: number, stock: number}[]} */
export const LAYOUTS = [{"columns": 7, "height": 5, "stock": 16}, {"columns": 9, "height": 7, "stock": 40}];
/** @type {Grade[]} */
export const GRADES = ["easy", "medium", "hard", "unwinnable"];
/** @type {Level[]} */
export const LEVELS = ["easy", "medium", "hard"];
/** @type {Level[]} */
export const DAILY_LEVELS = ["easy", "medium"];
/** @type {Record<string, string>} */
export const LANGUAGES = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français", "pt-BR": "Português (Brasil)", "ru": "Русский", "ja": "日本語"};
/** @type {Settings} */
export const DEFAULTS = {"rules": "classic", "decks": 1, "scoring": "golf", "winnable_only": true, "grade": "any", "adviser": "solver", "theme": "system", "four_colours": false, "highlight_playable": false, "count_ranks": false, "sounds": false, "left_handed": false, "shortcuts": true, "language": "auto", "felt": "green", "back": "classic", "calm": false, "guided": false};
/** @type {Record<string, (string | number)[]>} */
export const CHOICES = {"rules": ["classic", "queens", "wrap"], "decks": [1, 2], "scoring": ["golf", "cards", "points"], "grade": ["easy", "medium", "hard", "any"], "adviser": ["solver", "caddie"], "theme": ["system", "light", "dark"], "language": ["auto", "en", "de", "es", "fr", "pt-BR", "ru", "ja"]};

export const FORMAT = "golf-solitaire";
export const VERSION = 3;
export const WESTMOST = -720;
export const EASTMOST = 840;
export const LAST_RANDOM_DEAL = 9999999;
export const MAX_DRILLS = 200;
export const MAX_ITEMS = 100;
export const MAX_ACTIONS = 5000;
export const HINTS_PER_GAME = 6;
export const LONGEST_NAME = 40;
export const LONGEST_NICKNAME = 24;
export const HOLES = 9;
export const PAR_PER_HOLE = 5;
export const POINTS_PER_SPARE_CARD = 5;
