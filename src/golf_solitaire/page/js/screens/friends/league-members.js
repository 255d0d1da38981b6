// A league's members: inviting and removing them, the player's own nickname, and leaving.

/** @import {League} from "./league.js" */
import { profile } from "../../device/device.js";
import { request } from "../../device/server.js";
import * as session from "../../device/session.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/language.js";
import { notify } from "../../ui/messages.js";
import { isolated, labels } from "../../ui/words.js";
import { aside, entry, row, rows, section } from "../parts.js";
import { linkTo, shareButtons } from "../play/share.js";
import { closeSheets, confirm, openSheet } from "../sheet.js";

/** @param {League} league @param {HTMLElement[]} more */
export function invitation({ name, invite, members }, ...more) {
  const title = t("members.invite");
  if (!invite)
    return section(title, aside(t("members.ask", { name: isolated(members[0].nickname) })));
  const text = () => `${t("members.message", { name: isolated(name) })}\n${linkTo("join", invite)}`;
  return section(title, aside(t("members.anyone")), shareButtons(text, t("members.copied")), more);
}

/** @param {League} first @param {() => unknown} onChange */
export function openMembers(first, onChange) {
  const path = `leagues/${first.id}`;
  const sheet = openSheet("league.members", "");
  paint(first);

  /** @param {League} league @param {string} news */
  function changed(league, news) {
    paint(league);
    notify(news);
    onChange();
  }

  /** @param {string} nickname */
  async function rename(nickname) {
    changed(await request("POST", `${path}/nickname`, { nickname }), t("members.renamed"));
    await profile.note({ nickname });
  }

  async function renew() {
    if (await confirm("members.askRenew"))
      changed(await request("POST", `${path}/invite`), t("members.renewed"));
  }

  /** @param {League["members"][number]} member */
  async function remove({ id, nickname }) {
    const name = isolated(nickname);
    if (!(await confirm("members.askRemove", { name }))) return;
    await request("DELETE", `${path}/members/${id}`);
    changed(await request("GET", path), t("members.removed", { name }));
  }

  /** @param {string} question @param {string} address @param {string} news */
  async function quit(question, address, news) {
    if (!(await confirm(question))) return;
    await request("DELETE", address);
    closeSheets();
    if (session.current()?.sealed?.league.id === first.id) await session.unseat();
    notify(news);
  }

  /** @param {League} league */
  function paint(league) {
    const { me, members, invite } = league;
    const own = members.find(({ id }) => id === me)?.nickname ?? "";
    const memberRows = members.map((member, seat) =>
      row(
        h("bdi", {}, member.nickname),
        labels(!seat && t("members.founder"), member.id === me && t("challenge.you")),
        invite && member.id !== me && button("members.remove", () => remove(member), "small"),
      ),
    );
    const question = invite ? "members.askHandOver" : "members.askLeave";
    const leave = () => quit(question, `${path}/members/${me}`, t("members.left"));
    const close = () => quit("members.askClose", path, t("members.closed"));
    sheet.paint(
      invitation(league, button("members.renew", renew)),
      section(t("league.size", { count: members.length }), rows(memberRows)),
      entry(t("leagues.nickname"), { value: own, maxlength: "24" }, t("members.rename"), rename),
      h(
        "div",
        { class: "actions" },
        members.length > 1 && button("members.leave", leave),
        invite && button("members.close", close),
      ),
    );
  }
}
