// Exchanges a profile's changes with a server. Any request may be lost or repeated without harm.
//
// A cursor cannot notice that a backup was restored. So an exchange ends only when the checksums
// that the device holds add up to the server's digest, and otherwise it reads everything again.
// `docs/architecture.md` has a worked example.

/** @import {Drill} from "../../club/coach/drills.js" */
/** @import {Lists} from "../../club/history/lists.js" */
/** @import {Choices} from "../../club/settings.js" */
/** @import {Family} from "./families.js" */
/** @import {ProfileInfo} from "./info.js" */
/** @import {Profile} from "./profile.js" */
import { fingerprint, sha256, sorted } from "../../club/builtins.js";
import { survivors } from "../../club/history/belongings.js";
import { filterLists } from "../../club/history/lists.js";
import { familyOf } from "../../club/play/game.js";
import { require } from "../../game/errors.js";
import { Events } from "../events.js";
import { asSent, copiesIn, familiesIn } from "./families.js";
import { NOTHING_READ } from "./info.js";

/**
 * @typedef {{
 *   site: string, player: string, state: "synced" | "erased" | "stranger" | "rewound",
 *   erased_ago: number, hosted: boolean, is_new: boolean, has_recovery_code: boolean,
 *   exact_reviews: boolean, cursor: number, more: boolean, families: Family[],
 *   refused: Record<string, {code: string}>, settings: Choices, drills: Drill[],
 *   marks: Record<string, number>, drills_mark: number, digest: number,
 *   lists: Lists | null, lists_version: number,
 * }} Answer
 * @typedef {ReturnType<typeof asSent>} Sent
 */

const MAX_FAMILIES = 100;
/** A batch stays under the first size. A single family may reach the second, the server's limit. */
const [BATCH_BYTES, MAX_BYTES] = [200_000, 2_000_000];
const MODULUS = 2 ** 48;
const MAX_FORMER_PLAYERS = 50;

const hash = (/** @type {object[]} */ items) => sha256(fingerprint(items));

/** @typedef {{failed: void}} SyncEvents */

/** @extends {Events<SyncEvents>} */
export class Sync extends Events {
  /** @type {Map<string, {sent: string, code: string}>} Families that the server refused. Each is retried once it changes. */
  refused = new Map();
  /** A gap to the digest that reading everything did not close, as when rows were deleted by hand. */
  #knownGap = 0;
  /** @type {Promise<void> | null} Nothing is sent while a change of player is being stored. */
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
    /** @type {Set<string>} Each family is sent once, so that continued play cannot keep this loop running. */
    const offered = new Set();
    for (let realigned = 0, reread = 0; ; ) {
      if (this.#realigning) await this.#realigning;
      const [{ contents, saved, info }, sentAt] = [profile, profile.now()];
      const { player, cursor, lists_version } = info;
      const families = player ? this.#batch(offered) : [];
      const drills = hash(saved.drills) === info.drills_synced ? [] : saved.drills;
      const lists = player ? this.#changedLists() : {};
      const settings = saved.choices;
      const answer = await this.#send({
        player,
        cursor,
        families,
        settings,
        drills,
        lists,
        lists_version,
      });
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
      const heard = { ...this.#receive(answer, families), ...this.#receiveLists(answer, lists) };
      contents.note(heard);
      const gap = answer.more ? null : this.#gapTo(answer);
      const agrees = gap === 0 || gap === this.#knownGap;
      if (agrees)
        contents.toSend([...contents.familyIds()].filter((id) => !contents.checksums.has(id)));
      // The server's lists may turn out to lack items, as after a restore.
      const hasMoreLists = answer.lists && Object.keys(this.#changedLists()).length > 0;
      const isDone = agrees && !this.#batch(offered).length && !hasMoreLists;
      await profile.note({ heard_at: sentAt, ...(isDone && { synced_at: profile.now() }) });
      if (isDone) return;
      // If the cursor has moved, the gap may come from a concurrent request, so ask once more.
      if (agrees || gap === null || answer.cursor !== cursor) continue;
      if (++reread > 2) this.#knownGap = gap;
      else await this.#startOver({});
      offered.clear();
    }
  }

  /** The next families to send. The one played last is sent last, so that it is the server's latest too. @param {Set<string>} offered */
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

  /** Merge an answer, and return the fields of the info that it changes. @param {Answer} answer @param {Sent[]} sent */
  #receive(answer, sent) {
    const { contents, saved, unsent } = this.#profile;
    const { families, settings: choices, drills, drills_mark } = answer;
    const refused = new Map(Object.entries(answer.refused));
    for (const family of sent) {
      const code = refused.get(family.id)?.code;
      if (code) this.refused.set(family.id, { sent: fingerprint(family), code });
      else this.refused.delete(family.id);
    }
    const [, { games = [] }] = contents.merge({
      copies: copiesIn(families),
      choices,
      lists: { drills },
    });
    contents.toSend(games.map(familyOf));
    const taken = [...sent.filter(({ id }) => !refused.has(id)), ...families.map(asSent)];
    const onServer = new Map(taken.map((one) => [one.id, fingerprint(one)]));
    for (const family of familiesIn(saved, onServer.keys()))
      unsent[fingerprint(asSent(family)) === onServer.get(family.id) ? "delete" : "add"](family.id);
    for (const [id, checksum] of Object.entries(answer.marks)) contents.checksums.set(id, checksum);
    contents.toWrite(onServer.keys());

    const { cursor, has_recovery_code, exact_reviews } = answer;
    const ofDrills = drills.length > 0 && { drills_synced: hash(drills), drills_mark };
    // Once there is a recovery code again, the other devices can be joined to this player.
    const was_forgotten = contents.info.was_forgotten && !has_recovery_code;
    return { cursor, has_recovery_code, was_forgotten, exact_reviews, ...ofDrills };
  }

  /** The lists that differ from the server's. Drills have a field of their own in a sync. */
  #changedLists() {
    const { saved, info } = this.#profile;
    const isChanged = (/** @type {[string, object[]]} */ [kind, items]) =>
      kind !== "drills" && hash(items) !== info.lists_synced[kind];
    return Object.fromEntries(Object.entries(saved.lists).filter(isChanged));
  }

  /** Merge an answer's lists, and return what the server now has of them. @param {Answer} answer @param {Lists} sent */
  #receiveLists({ lists, lists_version, refused }, sent) {
    const { contents, info } = this.#profile;
    const taken = refused._lists ? {} : sent;
    const onServer = lists ? filterLists(lists, (item, { isValid }) => isValid(item)) : taken;
    contents.merge({ lists: onServer });
    const hashes = Object.entries(onServer).map(([kind, items]) => [kind, hash(items)]);
    const lists_synced = { ...(!lists && info.lists_synced), ...Object.fromEntries(hashes) };
    return { lists_synced, lists_version };
  }

  /** The server's digest less the checksums that this device holds. @param {Answer} answer */
  #gapTo({ digest, drills, drills_mark }) {
    const { checksums, info } = this.#profile.contents;
    const held = [...checksums.values(), drills.length ? drills_mark : info.drills_mark];
    return held.reduce((left, checksum) => (left - checksum + MODULUS) % MODULUS, digest);
  }

  /** Read everything again. Families that then have no checksum are sent. @param {Partial<ProfileInfo>} info */
  #startOver(info) {
    const { contents } = this.#profile;
    contents.toWrite(contents.checksums.keys());
    contents.checksums.clear();
    return this.#profile.note({ ...info, ...NOTHING_READ });
  }

  /** Handle an answer whose player is not this profile's. @param {Answer} answer @param {number} sentAt */
  async #realign({ state, site, player, hosted, is_new, erased_ago }, sentAt) {
    const profile = this.#profile;
    const [{ contents, info, saved, unsent }, owner] = [profile, { site, player }];
    // Only a recovery code can have joined this device to others.
    const was_forgotten = info.was_forgotten || info.has_recovery_code;
    if (state === "erased") {
      // This is by the device's own clock, which also dated its games.
      const erasedAt = sentAt - erased_ago;
      // A family that the server has was sent before the erasure, whatever its dates say. The
      // exception is a restored backup, which lets a device sync again until it is erased again.
      const candidates = info.heard_at > erasedAt ? contents.familyIds() : unsent;
      const kept = survivors(saved, candidates, erasedAt, profile.now());
      return profile.erase({ ...owner, was_forgotten, was_erased: "elsewhere" }, kept);
    }
    if (state === "rewound" || !info.player || info.former_players.includes(player))
      return this.#startOver(owner);
    if (site !== info.site || (hosted && !is_new)) return profile.switchTo(owner);
    // It is the same person: this server's only player, or one whose cookie it no longer knows.
    const former_players = [...info.former_players, info.player].slice(-MAX_FORMER_PLAYERS);
    await this.#startOver({ ...owner, was_forgotten, former_players, has_recovery_code: false });
  }
}
