// What a link opens. A link never changes a setting or ends another game.

/** @import {GameRequest} from "./club/commands.js" */
/** @import {Terms} from "./club/settings.js" */
import { suits } from "./club/commands.js";
import { isDay } from "./club/play/daily.js";
import { DEFAULTS, isSetting, LEVELS } from "./club/settings.js";
import { profile } from "./device/device.js";
import { serverKind } from "./device/server.js";
import { dealNumber } from "./game/deals.js";
import { require } from "./game/errors.js";
import { continueRound, play, playDaily, playRound } from "./navigation.js";
import { open } from "./screens/open.js";

/** @param {URLSearchParams} link */
export const namesAGame = (link) => ["deal", "daily", "round"].some((name) => link.has(name));

/** Fails, having changed nothing, if the link is cut or altered. @param {URLSearchParams} link */
export async function followLink(link) {
  const [deal, daily, round] = [link.get("deal"), link.get("daily"), link.get("round")];
  const terms = termsIn(link);
  const { rules, decks } = terms;
  if (deal !== null) await play({ deal: dealNumber(deal), rules, decks, resume: true });
  else if (daily !== null) {
    require(isDay(daily), "bad_link");
    await playDaily(daily, rules);
  } else if (round !== null) {
    const deals = round.split("-").map(dealNumber);
    const grade = LEVELS.find((level) => level === link.get("grade"));
    await openRound({ deals, ...terms, grade, winnable_only: link.get("winnable") !== "0" }, terms);
  }
}

/** Links from friends lie after the "#", which no server or log gets to see. @param {string} hash */
export async function followFriend(hash) {
  const [, kind, text] = /^#(challenge|join)=?(.*)/.exec(hash) ?? [];
  if (kind === "challenge") await open.challenge(text);
  else if (kind && serverKind === "hosted") await open.invitation(text);
}

/** A round that was finished shows its card before it is played again. @param {GameRequest} asked @param {Terms} terms */
async function openRound(asked, terms) {
  const alike = profile.saved.scorecards().filter((card) => suits(card, asked, terms));
  const [playing, finished] = ["playing", "finished"].map((wanted) =>
    alike.find(({ status, round }) => status === wanted && !round.fork_of),
  );
  if (playing) await continueRound(playing.round.id);
  else if (finished) await open.scorecard(finished.round.id);
  else await playRound(asked);
}

/** @param {URLSearchParams} link */
function termsIn(link) {
  const terms = {
    rules: link.get("rules") ?? DEFAULTS.rules,
    decks: Number(link.get("decks") ?? DEFAULTS.decks),
    scoring: link.get("scoring") ?? DEFAULTS.scoring,
  };
  for (const [name, value] of Object.entries(terms)) require(isSetting(name, value), "bad_link");
  return /** @type {Terms} */ (terms);
}
