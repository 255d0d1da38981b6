// Exchanges a profile's changes with a server. Any request may be lost or repeated without harm.
//
// A cursor cannot notice a database that was put back, so an exchange ends only when the marks that
// the device holds add up to the server's digest. If they do not, it reads everything again.

/** @import {Drill} from "../../club/coach/drills.js" */
/** @import {Choices} from "../../club/settings.js" */
/** @import {Family} from "./families.js" */
/** @import {ProfileInfo} from "./info.js" */
/** @import {Profile} from "./profile.js" */
import { fingerprint, sha256, sorted } from "../../club/builtins.js";
import { survivors } from "../../club/history/erasure.js";
import { familyOf } from "../../club/play/game.js";
import { require } from "../../game/errors.js";
import { Events } from "../events.js";
import { asSent, copiesIn, familiesIn } from "./families.js";

/**
 * @typedef {{
 *   site: string, player: string, state: "synced" | "erased" | "stranger" | "rewound",
 *   erased_ago: number, hosted: boolean, is_new: boolean, has_recovery_code: boolean,
 *   exact_reviews: boolean, cursor: number, more: boolean, families: Family[],
 *   refused: Record<string, {code: string}>, settings: Choices, drills: Drill[],
 *   marks: Record<string, number>, drills_mark: number, digest: number,
 * }} Answer
 * @typedef {ReturnType<typeof asSent>} Sent
 */

const MAX_FAMILIES = 100;
/** A request is kept well under the server's limit, which only one huge family comes near. */
const [BATCH_BYTES, MAX_BYTES] = [200_000, 2_000_000];
const MODULUS = 2 ** 48;
const MAX_FORMER_PLAYERS = 50;

const hash = (/** @type {Drill[]} */ drills) => sha256(fingerprint(drills));

/** @typedef {{erased: void}} SyncEvents */

/** @extends {Events<SyncEvents>} */
export class Sync extends Events {
  /** @type {Map<string, {sent: string, code: string}>} Tried again once they have changed. */
  refused = new Map();
  /** What reading everything did not mend, as after rows were deleted by hand. */
  #knownGap = 0;
  /** @type {Promise<void> | null} Until a new owner is stored, nothing is sent in their name. */
  #realigning = null;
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
    /** @type {Set<string>} Each goes once, so that play meanwhile does not keep this going. */
    const offered = new Set();
    for (let realigned = 0, reread = 0; ; ) {
      if (this.#realigning) await this.#realigning;
      const [{ contents, saved, info }, sentAt] = [profile, profile.now()];
      const { player, cursor } = info;
      const families = player ? this.#batch(offered) : [];
      const drills = hash(saved.drills) === info.drills_synced ? [] : saved.drills;
      const news = { player, cursor, families, settings: saved.choices, drills };
      const answer = await this.#send(news);
      // Another tab, or another exchange, may have changed whose profile this is.
      if (contents !== profile.contents || player !== info.player) continue;
      if (answer.state !== "synced") {
        require(++realigned < 4, "no_cookie");
        offered.clear();
        this.#realigning = this.#realign(answer, sentAt).finally(() => {
          this.#realigning = null;
        });
        continue;
      }

      for (const { id } of families) offered.add(id);
      const heard = this.#receive(answer, families);
      const gap = answer.more ? null : this.#gapTo(answer);
      const agrees = gap === 0 || gap === this.#knownGap;
      if (agrees)
        contents.toSend([...contents.familyIds()].filter((id) => !contents.marks.has(id)));
      const isDone = agrees && !this.#batch(offered).length;
      const times = { heard_at: sentAt, ...(isDone && { synced_at: profile.now() }) };
      await profile.note({ ...heard, ...times });
      if (isDone) return;
      // While the cursor moves, a gap may only be another request that crossed this one.
      if (agrees || gap === null || answer.cursor !== cursor) continue;
      if (++reread > 2) this.#knownGap = gap;
      else await this.#startOver({});
      offered.clear();
    }
  }

  /** The next families to send. The one played last goes last, and is the server's latest. @param {Set<string>} offered */
  #batch(offered) {
    const { unsent, saved } = this.#profile;
    const ids = [...unsent].filter((id) => !offered.has(id));
    const waiting = sorted(familiesIn(saved, ids), ({ games }) =>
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
      if (families.length === MAX_FAMILIES || (families.length && bytes > BATCH_BYTES)) break;
      families.push(family);
    }
    return families;
  }

  /** Take in an answer, and give what there is to note of it. @param {Answer} answer @param {Sent[]} sent */
  #receive(answer, sent) {
    const { contents, saved, unsent } = this.#profile;
    const { families, settings: choices, drills, drills_mark } = answer;
    const refused = new Map(Object.entries(answer.refused));
    for (const family of sent) {
      const code = refused.get(family.id)?.code;
      if (code) this.refused.set(family.id, { sent: fingerprint(family), code });
      else this.refused.delete(family.id);
    }
    const [, { games = [] }] = contents.merge({ copies: copiesIn(families), choices, drills });
    contents.toSend(games.map(familyOf));
    const taken = [...sent.filter(({ id }) => !refused.has(id)), ...families.map(asSent)];
    const onServer = new Map(taken.map((one) => [one.id, fingerprint(one)]));
    for (const family of familiesIn(saved, onServer.keys()))
      unsent[fingerprint(asSent(family)) === onServer.get(family.id) ? "delete" : "add"](family.id);
    for (const [id, mark] of Object.entries(answer.marks)) contents.marks.set(id, mark);
    contents.toWrite(onServer.keys());

    const { cursor, has_recovery_code, exact_reviews } = answer;
    const ofDrills = drills.length > 0 && { drills_synced: hash(drills), drills_mark };
    // With a code, this player can be the one on their other devices too.
    const was_forgotten = contents.info.was_forgotten && !has_recovery_code;
    return { cursor, has_recovery_code, was_forgotten, exact_reviews, ...ofDrills };
  }

  /** How far the marks held are from the server's digest. @param {Answer} answer */
  #gapTo({ digest, drills, drills_mark }) {
    const { marks, info } = this.#profile.contents;
    const held = [...marks.values(), drills.length ? drills_mark : info.drills_mark];
    return held.reduce((left, mark) => (left - mark + MODULUS) % MODULUS, digest);
  }

  /** Read everything again. What then has no mark is sent. @param {Partial<ProfileInfo>} info */
  #startOver(info) {
    const { contents } = this.#profile;
    contents.toWrite(contents.marks.keys());
    contents.marks.clear();
    return this.#profile.note({ ...info, cursor: 0, drills_synced: "", drills_mark: 0 });
  }

  /** The server does not know the profile's player as the device does. @param {Answer} answer @param {number} sentAt */
  async #realign({ state, site, player, hosted, is_new, erased_ago }, sentAt) {
    const profile = this.#profile;
    const [{ contents, info, saved, unsent }, owner] = [profile, { site, player }];
    if (state === "erased") {
      // By this device's own clock, which also dated its games.
      const erasedAt = sentAt - erased_ago;
      // What the server took is older, whatever its date, unless a restore undid the erasure a while.
      const recent = info.heard_at > erasedAt ? contents.familyIds() : unsent;
      await profile.erase(owner, survivors(saved, recent, erasedAt, profile.now()));
      return this.emit("erased");
    }
    if (state === "rewound" || !info.player || info.former_players.includes(player))
      return this.#startOver(owner);
    if (site !== info.site || (hosted && !is_new)) return profile.switchTo(owner);
    // The same person: the only one that this server has, or one whose cookie it no longer knows.
    const former_players = [...info.former_players, info.player].slice(-MAX_FORMER_PLAYERS);
    // Only a code can have joined it to other devices.
    const was_forgotten = info.was_forgotten || info.has_recovery_code;
    await this.#startOver({ ...owner, was_forgotten, former_players, has_recovery_code: false });
  }
}
