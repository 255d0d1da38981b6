"""Puts questions to the page's engine, under Node."""

import json
import subprocess
from dataclasses import asdict, is_dataclass

from golf_solitaire.engine.module import MODULE

PAGE = MODULE.parent

SCRIPT = """
import { readFileSync } from "node:fs";
const { loadEngine } = await import(process.argv[1]);
const engine = await loadEngine(readFileSync(process.argv[2]));
const answers = JSON.parse(readFileSync(0, "utf8")).map(([name, ...args]) => {
  const began = performance.now();
  try {
    return [engine[name](...args), (performance.now() - began) / 1000];
  } catch (error) {
    return [String(error), null];
  }
});
console.log(JSON.stringify(answers));
"""


def plain(value):
    """As it would come back from JSON."""
    return json.loads(json.dumps(value, default=lambda it: is_dataclass(it) and asdict(it)))


def timed(questions):
    """For each `(method, *arguments)`: the answer or the error's text, and the seconds taken."""
    kernels = (PAGE / "js" / "device" / "kernels.js").as_uri()
    command = ["node", "--input-type=module", "--eval", SCRIPT, kernels, MODULE]
    return json.loads(
        subprocess.check_output(command, input=json.dumps(plain(questions)), text=True)
    )


def ask(questions):
    return [answer for answer, _ in timed(questions)]
