// Learn: one thing to do next, then how the player stands, the lessons, the courses and the drills.

import { sum } from "../../club/builtins.js";
import { diagnose, weakest } from "../../club/coach/diagnosis.js";
import { LEARNT } from "../../club/coach/drills.js";
import { finishedHoles } from "../../club/coach/handicap.js";
import { kindsUnder } from "../../club/coach/kinds.js";
import { isLesson, takenAt } from "../../club/coach/lessons.js";
import { nextStep } from "../../club/coach/next.js";
import { waiting } from "../../club/coach/schedule.js";
import { courseProgress } from "../../club/play/courses.js";
import { levelFitting } from "../../club/play/daily.js";
import { goesOn } from "../../club/play/hole.js";
import { Coach } from "../../device/coach.js";
import { RULES } from "../../facts.js";
import { medalDisc } from "../../ui/courses.js";
import { button, h, icon, repaint } from "../../ui/dom.js";
/** @import {App} from "../../app/app.js" */
/** @import {Kind} from "../../club/coach/kinds.js" */
/** @import {CourseProgress} from "../../club/play/courses.js" */
/** @import {Grade, Rules} from "../../facts.js" */
import { courseName } from "../../ui/names.js";
import { aside, figures, lead, rulesPicker, section } from "../../ui/parts.js";
import { playCourse } from "./courses.js";
import { handicap, strokesGo } from "./standing.js";

/** Holes that the analyst knows already come within this, and so change nothing under a finger. */
const SETTLE_MS = 400;

/** @param {App} app */
export function openLearn(app) {
  const sheet = app.sheets.open("table.learn", "tall");
  const played = new Set(finishedHoles(app.saved.summaries()).map(({ rules }) => rules));
  const first = (app.game ?? app.settings).rules;
  const choices = RULES.filter((rules) => rules === first || played.has(rules));
  let shown = new AbortController();
  sheet.closed.addEventListener("abort", () => shown.abort());

  /** It fills itself in as the holes are gone over. @param {Rules} rules @param {Grade} [grade] */
  async function show(rules, grade) {
    shown.abort();
    shown = new AbortController();
    const { signal } = shown;
    const coach = new Coach(app, rules, signal, grade);
    const learn = new Learn(app, rules, coach, (chosen) => show(rules, chosen));
    await Promise.race([learn.coach.done, new Promise((done) => setTimeout(done, SETTLE_MS))]);
    if (signal.aborted) return;
    sheet.paint(
      choices.length > 1 && rulesPicker(app.t, "learn-rules", rules, show, choices),
      learn.paint(),
    );
    learn.coach.on("progress", () => learn.paint(), signal);
    app.profile.on("change", () => learn.paint(), signal);
    app.on("day", () => learn.paint(), signal);
  }
  return show(first);
}

class Learn {
  /** @type {HTMLElement[]} */
  #places = [];
  #app;
  #rules;
  #chooseGrade;

  /** @param {App} app @param {Rules} rules @param {Coach} coach @param {(grade: Grade) => void} chooseGrade */
  constructor(app, rules, coach, chooseGrade) {
    this.#chooseGrade = chooseGrade;
    this.#app = app;
    this.#rules = rules;
    this.coach = coach;
  }

  /** Only the parts that changed: a button that is replaced under a finger loses the tap. */
  paint() {
    const [{ t }, rules, coach] = [this.#app, this.#rules, this.coach];
    const { done, pending } = coach.rated();
    const leaks = diagnose(done, rules);
    const standing = [handicap(t, coach, rules, this.#chooseGrade), strokesGo(t, coach, leaks)];
    const progress = courseProgress(this.#app.saved, rules);
    const practice = [this.#lessons(), this.#courses(progress), this.#drills()];
    const parts = [
      this.#next(coach.isSettled() ? weakest(leaks) : undefined, progress.next),
      // With no hole to go by, what can be done comes first.
      ...(done.length + pending ? [...standing, ...practice] : [...practice, ...standing]),
    ];
    return parts.map((part, index) => {
      this.#places[index] ??= h("div");
      const place = this.#places[index];
      if (place.innerHTML !== part.outerHTML) repaint(place, part);
      return place;
    });
  }

  /** @param {Kind | undefined} weakest @param {CourseProgress | undefined} course */
  #next(weakest, course) {
    const [app, rules] = [this.#app, this.#rules];
    const { t, saved } = app;
    const today = app.today();
    const isDailyPlayed = saved
      .summaries(({ day }) => day === today)
      .some(({ status }) => !goesOn(status));
    const isCourseLeft = Boolean(course);
    const standing = { rules, drills: saved.drills, weakest, isDailyPlayed, isCourseLeft };
    const next = nextStep(standing, app.now(), app.utcOffset());
    /** @returns {[string, string, () => unknown]} its title, its button's key, and what that does */
    const offer = () => {
      if ("kind" in next) {
        const { kind } = next;
        return [t(`kinds.${kind}.lesson`), "learn.startLesson", () => this.#openLesson(kind)];
      }
      if (next.step === "daily") {
        const play = () => app.go.playDaily(rules, app.today(), levelFitting(app.settings));
        return [t("daily.title"), "daily.play", play];
      }
      if (next.step === "course" && course) {
        const label = course.playing ? "round.continue" : "courses.play";
        return [courseName(t, course), label, () => playCourse(app, course)];
      }
      return [t("drills.title"), "drills.start", () => app.open.drills(rules, this.coach)];
    };
    const [title, label, go] = offer();
    const start = button(t, label, go, "primary");
    start.id = "learn-next";
    const part = section(t("learn.next"), lead(title), start);
    part.className = "next";
    return part;
  }

  /** @param {Kind} kind */
  #openLesson(kind) {
    return this.#app.open.lesson(kind, this.#rules, this.coach, () => {
      this.#places[0].scrollIntoView({ block: "end" });
      this.#places[0].querySelector("button")?.focus();
    });
  }

  #lessons() {
    const { t, saved } = this.#app;
    const items = kindsUnder(this.#rules).map((kind) => {
      const isTaken = takenAt(saved.drills, kind) !== undefined;
      const onclick = () => this.#openLesson(kind);
      return h(
        "li",
        {},
        h(
          "button",
          { type: "button", id: `lesson-${kind}`, onclick },
          h("span", {}, t(`kinds.${kind}.lesson`)),
          " ",
          isTaken && h("small", {}, t("learn.taken")),
          icon("forward"),
        ),
      );
    });
    return section(t("learn.lessons"), h("ul", { class: "lessons" }, items));
  }

  /** @param {ReturnType<typeof courseProgress>} progress */
  #courses({ courses, medals }) {
    const { t, open } = this.#app;
    const discs = courses.map((course) => medalDisc(course, course.best));
    return section(
      t("courses.title"),
      h("div", { class: "medals" }, discs),
      aside(t("courses.count", { won: medals, all: courses.length })),
      button(t, "courses.choose", () => open.courses(this.#rules)),
    );
  }

  #drills() {
    const app = this.#app;
    const { t } = app;
    const drills = app.saved.drills.filter((drill) => !isLesson(drill));
    const tasks = waiting(drills, this.coach.mistakes(), app.now(), app.utcOffset());
    const due = sum(tasks, ({ source }) => source === "due");
    const learnt = sum(drills, ({ step }) => step === LEARNT);
    return section(
      t("drills.title"),
      tasks.length + drills.length > 0 &&
        figures([
          [t("drills.ready"), t.number(tasks.length)],
          [t("drills.later"), t.number(drills.length - learnt - due)],
          [t("drills.learnt"), t.number(learnt)],
        ]),
      aside(t("drills.about")),
      button(t, "drills.start", () => app.open.drills(this.#rules, this.coach)),
    );
  }
}
