"""Puts questions to the page's engine, or to its analysis of a game, under Node."""

import json
import subprocess
from dataclasses import asdict, is_dataclass

from golf_solitaire.engine.module import MODULE

PAGE = MODULE.parent

SCRIPT = """
import { readFileSync } from "node:fs";
const [scripts, module] = process.argv.slice(1);
const { loadEngine } = await import(`${scripts}/device/analyst/kernels.js`);
const analysis = await import(`${scripts}/club/coach/analysis.js`);
const engine = await loadEngine(readFileSync(module));
const answers = [];
for (const [name, ...args] of JSON.parse(readFileSync(0, "utf8"))) {
  const began = performance.now();
  try {
    const answer = name in engine ? engine[name](...args) : await analysis[name](...args, engine);
    answers.push([answer, (performance.now() - began) / 1000]);
  } catch (error) {
    answers.push([String(error), null]);
  }
}
console.log(JSON.stringify(answers));
"""


def plain(value):
    """As it would come back from JSON."""
    return json.loads(json.dumps(value, default=lambda it: is_dataclass(it) and asdict(it)))


def timed(questions):
    """For each `(method, *arguments)`: the answer or the error's text, and the seconds taken."""
    command = ["node", "--input-type=module", "--eval", SCRIPT, (PAGE / "js").as_uri(), MODULE]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(plain(questions)), text=True)
    )


def ask(questions):
    return [answer for answer, _ in timed(questions)]
