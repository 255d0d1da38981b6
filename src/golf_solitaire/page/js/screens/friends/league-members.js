// A league's members: inviting and removing them, the player's own nickname, and leaving.

import { LONGEST_NICKNAME } from "../../facts.js";
/** @import {App} from "../../app/app.js" */
/** @import {LeagueView as League} from "../../facts.js" */
import { button, h } from "../../ui/dom.js";
import { isolated, labels } from "../../ui/names.js";
import { actions, aside, entry, row, rows, section } from "../../ui/parts.js";
import { linkTo, shareButtons } from "../../ui/share.js";

/** @param {App} app @param {League} league @param {HTMLElement[]} more */
export function invitation(app, { name, invite, members }, ...more) {
  const { t } = app;
  const title = t("members.invite");
  if (!invite)
    return section(title, aside(t("members.ask", { name: isolated(members[0].nickname) })));
  const message = labels(document.title, t("members.message", { name: isolated(name) }));
  const text = () => `${message}\n${linkTo("join", invite)}`;
  return section(
    title,
    aside(t("members.anyone")),
    shareButtons(app, text, t("members.copied")),
    more,
  );
}

/** @param {App} app @param {League} first @param {() => unknown} onChange */
export function openMembers(app, first, onChange) {
  const { t } = app;
  const path = `leagues/${first.id}`;
  const sheet = app.sheets.open("league.members", "");
  paint(first);

  /** @param {League} league @param {string} news */
  function changed(league, news) {
    paint(league);
    app.messages.notify(news);
    onChange();
  }

  /** @param {string} nickname */
  async function rename(nickname) {
    changed(
      await app.server.request("POST", `${path}/nickname`, { nickname }),
      t("members.renamed"),
    );
    app.nickname = nickname;
  }

  async function renew() {
    if (await app.sheets.confirm("members.askRenew"))
      changed(await app.server.request("POST", `${path}/invite`), t("members.renewed"));
  }

  /** @param {League["members"][number]} member */
  async function remove({ id, nickname }) {
    const name = isolated(nickname);
    if (!(await app.sheets.confirm("members.askRemove", { name }))) return;
    await app.server.request("DELETE", `${path}/members/${id}`);
    changed(await app.server.request("GET", path), t("members.removed", { name }));
  }

  /** @param {string} question @param {string} address @param {string} news */
  async function quit(question, address, news) {
    if (!(await app.sheets.confirm(question))) return;
    await app.server.request("DELETE", address);
    app.sheets.close();
    if (app.game?.league?.id === first.id) await app.seating.fill();
    app.messages.notify(news);
  }

  /** @param {League} league */
  function paint(league) {
    const { me, members, invite } = league;
    const own = members.find(({ id }) => id === me)?.nickname ?? "";
    const memberRows = members.map((member, seat) =>
      row(
        h("bdi", {}, member.nickname),
        labels(!seat && t("members.founder"), member.id === me && t("challenge.you")),
        invite && member.id !== me && button(t, "members.remove", () => remove(member), "small"),
      ),
    );
    const question = invite ? "members.askHandOver" : "members.askLeave";
    const leave = () => quit(question, `${path}/members/${me}`, t("members.left"));
    const close = () => quit("members.askClose", path, t("members.closed"));
    sheet.paint(
      invitation(app, league, button(t, "members.renew", renew)),
      section(t("league.size", { count: members.length }), rows(memberRows)),
      entry(
        t("leagues.nickname"),
        { value: own, maxlength: LONGEST_NICKNAME },
        t("members.rename"),
        rename,
      ),
      actions(
        members.length > 1 && button(t, "members.leave", leave),
        invite && button(t, "members.close", close),
      ),
    );
  }
}
