// Takes many walks, and shrinks each kind of failure: node tests/page/walk/many.js [FIRST] [LAST]

import { shrink, walk } from "./walk.js";

const [first = 1, last = first + 999] = process.argv.slice(2).map(Number);
const failures = {};
for (let seed = first; seed <= last; seed++) {
  const walked = await walk(seed);
  if (!walked.fault) continue;
  const { name } = walked.fault;
  failures[name] = (failures[name] ?? 0) + 1;
  if (failures[name] > 1) continue;
  const { steps, fault } = await shrink(walked);
  console.log(`Walk ${seed} breaks "${name}":\n${steps.join(", ")}\n`, fault.error);
}
const seconds = Math.round((process.cpuUsage().user + process.cpuUsage().system) / 1e6);
console.log(`${last - first + 1} walks in ${seconds} s of processor time. Failures:`, failures);
process.exit(Object.keys(failures).length ? 1 : 0);
