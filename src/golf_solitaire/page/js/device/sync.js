// Exchanges a profile's changes with a server. Any request may be lost or repeated without harm.

/** @import {Drill} from "../club/coach/drills.js" */
/** @import {Choices} from "../club/settings.js" */
/** @import {Family, Profile} from "./profile.js" */
import { fingerprint, sha256, sorted } from "../club/builtins.js";
import { require } from "../game/errors.js";
import { Events } from "./events.js";
import { asSent } from "./profile.js";

/**
 * @typedef {{
 *   site: string, player: string, state: "synced" | "erased" | "stranger" | "rewound",
 *   is_new: boolean, has_recovery_code: boolean, exact_reviews: boolean, cursor: number,
 *   more: boolean, families: Family[], refused: Record<string, {code: string}>, settings: Choices,
 *   drills: Drill[],
 * }} Answer
 */

const MAX_FAMILIES = 100;
/** A request is kept well under the server's limit, which only one huge family comes near. */
const [BATCH_BYTES, MAX_BYTES] = [200_000, 2_000_000];

const digest = (/** @type {Drill[]} */ drills) => sha256(fingerprint(drills));

/** @typedef {{erased: void}} SyncEvents */

/** @extends {Events<SyncEvents>} */
export class Sync extends Events {
  /** @type {Map<string, {sent: string, code: string}>} Tried again once they have changed. */
  refused = new Map();
  #profile;
  #send;

  /** @param {Profile} profile @param {(news: object) => Promise<Answer>} send */
  constructor(profile, send) {
    super();
    this.#profile = profile;
    this.#send = send;
    profile.on("change", (cause) => cause === "switched" && this.refused.clear());
  }

  /** Send what has changed and take what is new, page by page. Fails if the server does. */
  async exchange() {
    const profile = this.#profile;
    for (let realigned = 0; ; ) {
      const { name, player, cursor } = profile.info;
      const { families, isAll } = player ? this.#batch() : { families: [], isAll: true };
      const { choices: settings, drills: held } = profile.saved;
      const drills = digest(held) === profile.info.drills_synced ? [] : held;
      const answer = await this.#send({ player, cursor, families, settings, drills });
      // Another tab, or another exchange, may have changed whose profile this is.
      if (name !== profile.info.name || player !== profile.info.player) continue;
      if (answer.state !== "synced") {
        require(++realigned < 4, "no_cookie");
        await this.#realign(answer);
        continue;
      }

      for (const family of families) {
        const code = answer.refused[family.id]?.code;
        if (code) this.refused.set(family.id, { sent: fingerprint(family), code });
        else this.refused.delete(family.id);
      }
      const isDone = isAll && !answer.more;
      const { has_recovery_code, exact_reviews } = answer;
      await profile.receive(
        answer.families,
        families.filter(({ id }) => !answer.refused[id]),
        { choices: answer.settings, drills: answer.drills },
        {
          ...{ cursor: answer.cursor, has_recovery_code, exact_reviews },
          ...(answer.drills.length && { drills_synced: digest(answer.drills) }),
          ...(isDone && { synced_at: profile.now() }),
        },
      );
      if (isDone) return;
    }
  }

  /** The next families to send. The one played last goes last, and is the server's latest. */
  #batch() {
    const { unsent, saved } = this.#profile;
    const waiting = sorted(this.#profile.families(unsent), ({ games }) =>
      Math.max(...games.map(({ id }) => saved.touched.get(id) ?? 0)),
    );
    const families = [];
    let bytes = 0;
    for (const one of waiting) {
      const family = asSent(one);
      const sent = fingerprint(family);
      if (sent.length > MAX_BYTES) this.refused.set(family.id, { sent, code: "sync_too_large" });
      if (this.refused.get(family.id)?.sent === sent) continue;
      bytes += sent.length;
      if (families.length === MAX_FAMILIES || (families.length && bytes > BATCH_BYTES))
        return { families, isAll: false };
      families.push(family);
    }
    return { families, isAll: true };
  }

  /** The server does not know the profile's player as the device does. @param {Answer} answer */
  async #realign({ state, site, player, is_new }) {
    const { info } = this.#profile;
    const owner = { site, player };
    // A cookie that expired, or a visitor who was swept away, leaves the same person here.
    const wasForgotten = site === info.site && is_new;
    if (state === "erased") {
      await this.#profile.erase(owner);
      this.emit("erased");
    } else if (state === "rewound" || !info.player || wasForgotten) {
      await this.#profile.sendAllAgain(owner);
    } else await this.#profile.switchTo(owner);
  }
}
