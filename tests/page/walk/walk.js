// A walk takes random steps on four devices, and checks the invariants after each.
//
// A step is written "DEVICE NAME SEED", such as "ann1 lose 7". A list of them replays exactly.

import { thingsOn } from "./belongings.js";
import { INVARIANTS, told } from "./invariants.js";
import { Model } from "./model.js";
import { STEPS } from "./steps.js";
import { picker, World } from "./world.js";

const LENGTH = 60;
/** Every walk ends with all of each player's things on one device. */
const ENDING = ["ann1 sync 0", "bob1 sync 0"];

/** The walk of a seed. Returns its steps, and the `fault` that ended it if there was one. */
export function walk(seed) {
  const pick = picker(seed);
  let device;
  return follow((world, taken) => {
    if (taken >= LENGTH) return ENDING[taken - LENGTH];
    // A player stays a while on one device.
    if (!device || !pick(5)) device = pick(world.devices);
    const names = Object.keys(STEPS).flatMap((name) => Array(STEPS[name].weight).fill(name));
    let name = pick(names);
    while (!canTake(device, name)) name = pick(names);
    return `${device.name} ${name} ${pick(100)}`;
  });
}

/** Take these steps, but for any that cannot be taken when its turn comes. */
export const replay = (steps) => follow((_, taken) => steps[taken]);

/** Leave out steps for as long as the same invariant still fails. */
export async function shrink({ steps, fault }) {
  for (let size = steps.length >> 1; size; ) {
    const { length } = steps;
    for (let from = length - size; from >= 0; from -= size) {
      const shorter = await replay(steps.toSpliced(from, size));
      if (shorter.fault?.name === fault.name) ({ steps, fault } = shorter);
    }
    if (size > 1 || steps.length === length) size >>= 1;
  }
  return { steps, fault };
}

const canTake = (device, name) => !STEPS[name].when || STEPS[name].when(device);

async function follow(next) {
  const [world, steps, errors] = [await World.create(), [], []];
  // A button's handler has no caller to fail, and a missing sentence is only logged.
  const [log, note] = [console.error, (error) => errors.push(error)];
  console.error = note;
  process.on("unhandledRejection", note);
  try {
    for (let step = next(world, 0); step; step = next(world, steps.length)) {
      steps.push(step);
      const fault = await take(world, step).catch(note);
      if (errors.length) return { steps, fault: { name: "no step fails", error: errors[0] } };
      if (fault) return { steps, fault };
    }
    return { steps, world };
  } finally {
    console.error = log;
    process.off("unhandledRejection", note);
  }
}

async function take(world, written) {
  const [deviceName, step, seed] = written.split(" ");
  const device = world.devices.find(({ name }) => name === deviceName);
  if (!canTake(device, step)) return undefined;
  const [before, practice] = [told(device), device.game.kind === "practice" && device.game.id];
  const owed = [device, ...(STEPS[step].effect === "merge" ? [device.twin] : [])].map(thingsOn);
  await STEPS[step].run(device, picker(Number(seed)));
  await device.app.idle();
  device.app.sheets.close();
  // Once a device has been erased, no earlier result or challenge can be expected of it.
  const erased = world.devices.filter(({ wasErased }) => wasErased);
  for (const one of erased) one.wasErased = false;
  if (erased.length) [world.links, world.comparisons] = [[], []];
  const isPractice = practice === device.game.id;
  const effect = STEPS[step].effect ?? (isPractice && step !== "abandonRound" ? "none" : "play");
  const facts = {
    device,
    step,
    effect,
    before: erased.includes(device) ? told(device) : before,
    owed,
    after: told(device),
    model: new Model(device.app.saved),
  };
  for (const [name, check] of Object.entries(INVARIANTS)) {
    try {
      check(facts);
    } catch (error) {
      return { name, error };
    }
  }
  return undefined;
}
