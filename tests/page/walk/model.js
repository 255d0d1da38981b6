// A plain model of what was played. It reads only the stored cards and logs, and the rules of a
// move, and is written for clarity alone: it shares no code with the records that it checks.

import { layOut } from "../../../src/golf_solitaire/page/js/game/deals.js";
import { isOver, isWon, play } from "../../../src/golf_solitaire/page/js/game/position.js";
import { tally } from "../../../src/golf_solitaire/page/js/game/scoring.js";
import { DAY } from "../app.js";

const replays = new WeakMap();

/** The state of a game after each of its actions. */
function statesOf(game) {
  let [line, undone, helped] = [
    [{ position: layOut(game.cards.split(" "), game.rules) }],
    [],
    false,
  ];
  const states = [];
  for (const entry of game.log.match(/\S+/g) ?? []) {
    const [action, time] = entry.split("@");
    const before = states.at(-1)?.status ?? "playing";
    const at = game.started_at + Number(time);
    if (states.some((state) => state.action === "resign") || before === "won") {
      states.push({ ...states.at(-1), action, at });
      continue;
    }
    if (action === "undo" || action === "restart")
      undone = [...line.splice(action === "undo" ? -1 : 1), ...undone];
    else if (action === "redo") line.push(undone.shift());
    else if (/^[\dd]$/.test(action)) {
      line.push({ move: action, position: play(line.at(-1).position, action) });
      undone = undone[0]?.move === action ? undone.slice(1) : [];
    }
    helped ||= ["hint", "undo", "restart", "review"].includes(action);
    const [{ position }, moves] = [line.at(-1), line.slice(1).map(({ move }) => move)];
    const otherwise = action === "resign" ? "resigned" : "playing";
    const status = isWon(position) ? "won" : isOver(position) ? "stuck" : otherwise;
    states.push({ action, at, status, helped, moves, position });
  }
  return states;
}

function replay(game) {
  const states = statesOf(game);
  const endings = states.filter(
    ({ status }, n) => status !== "playing" && status !== states[n - 1]?.status,
  );
  const final = (states.at(-1)?.status ?? "playing") === "playing" ? undefined : endings.at(-1);
  const family = game.fork_of ?? game.round_id ?? game.id;
  const hasMove = states.some(({ moves }) => moves.length);
  return {
    ...{ game, family, key: `${family} ${game.hole_number ?? null}`, first: endings[0], final },
    tally: final && tally(game.scoring, final.position, final.moves),
    isHelped: Boolean(game.aided || states.at(-1)?.helped),
    earlyHelp: (endings[0] ?? states.at(-1))?.helped ? states.find(({ helped }) => helped) : null,
    isPlayed: game.kind !== "practice" && (hasMove || Boolean(game.round_id && final)),
    /** The times at which the player saw something of the cards. */
    looks: states.filter(({ action }) => action !== "resign").map(({ at }) => at),
  };
}

export class Model {
  constructor(saved) {
    for (const game of saved.games.values())
      if (!replays.has(game)) replays.set(game, replay(game));
    this.holes = [...saved.games.values()].map((game) => replays.get(game));
  }

  copiesOf = (hole) => this.holes.filter(({ key }) => key === hole.key);

  /** The times at which other games showed a hole's cards. */
  looksElsewhere = ({ game, family }) =>
    this.holes
      .filter((one) => one.family !== family && one.game.cards === game.cards)
      .flatMap(({ looks }) => looks);

  /** The first result of each hole, from whichever copy ended first. */
  firstResults() {
    const ended = this.holes.filter((hole) => hole.first && hole.isPlayed && hole.game.decks === 1);
    const earliest = ended.filter((hole) =>
      this.copiesOf(hole).every((copy) => !(copy.first?.at < hole.first.at)),
    );
    return Object.fromEntries(
      earliest.map((hole) => {
        const { status, moves, at } = hole.first;
        const helps = this.copiesOf(hole).flatMap(({ earlyHelp }) => earlyHelp ?? []);
        const helped = helps.length ? helps.some((help) => help.at <= at) : hole.game.aided;
        const wasSeen = this.looksElsewhere(hole).some((look) => look < at);
        const isAided = Boolean(helped || wasSeen);
        return [hole.key, { status, moves: moves.join(" "), helped: isAided }];
      }),
    );
  }

  /** Whether a final result had help on any copy, or came after another copy was stuck. */
  hadHelp = (hole) =>
    this.copiesOf(hole).some(
      (copy) => copy.isHelped || (copy.final?.status === "stuck" && copy.final.at < hole.final.at),
    );

  /** The games in the records, by their terms. */
  records() {
    const records = {};
    for (const hole of this.holes.filter((one) => one.isPlayed && one.final && !one.game.fork_of)) {
      const { game, final } = hole;
      const terms = `${game.rules} ${game.decks} ${game.scoring}`;
      records[terms] ??= { played: 0, won: 0, won_unaided: 0, total: 0 };
      const isAided = this.hadHelp(hole) || this.looksElsewhere(hole).some((at) => at < final.at);
      records[terms].played += 1;
      records[terms].won += final.status === "won";
      records[terms].won_unaided += final.status === "won" && !isAided;
      records[terms].total += hole.tally;
    }
    return records;
  }

  /** The days in a row that were won under these rules, up to today or yesterday. */
  streak(rules, now, utcOffset) {
    const dayOf = (time) => Math.floor((time + utcOffset * 60_000) / DAY);
    const tries = this.holes.filter(({ game }) => game.day && game.rules === rules);
    const begunOn = (day) =>
      tries.filter(
        ({ game }) => Date.parse(game.day) / DAY === day && dayOf(game.started_at) === day,
      );
    const isWonOn = (day) =>
      tries.some(
        ({ game, final }) =>
          final?.status === "won" &&
          dayOf(game.started_at) >= day &&
          dayOf(final.at) <= day + 1 &&
          begunOn(day).some((one) => one.game.deal === game.deal),
      );
    let [day, length] = [dayOf(now), 0];
    if (!isWonOn(day)) {
      day -= 1;
      // Yesterday can still be saved, if one of its deals was begun in time.
      if (!isWonOn(day) && begunOn(day).length) day -= 1;
    }
    while (isWonOn(day - length)) length += 1;
    return length;
  }

  /** A finished round's total, and whether any hole had help or was replayed while it was played. */
  scorecard(id) {
    const holes = this.holes.filter(({ game, final }) => game.round_id === id && final);
    if (holes.length < 9) return undefined;
    const wasReplayed = (hole) =>
      this.looksElsewhere(hole).some((at) => hole.looks[0] < at && at < hole.final.at);
    return {
      total: holes.reduce((total, hole) => total + hole.tally, 0),
      isHelped: holes.some((hole) => this.hadHelp(hole) || wasReplayed(hole)),
    };
  }
}
