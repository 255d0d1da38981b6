"""The page's shape: layers, no circles, and modules that hold nothing and do nothing."""

import json
import re
import subprocess
from graphlib import TopologicalSorter

from golf_solitaire.web.site.bundle import FOLDER

SCRIPTS = FOLDER / "js"
LAYERS = [{"facts.js"}, {"game"}, {"club"}, {"device"}, {"ui"}, {"table", "screens"}, {"app"}]
# What a browser starts: these alone do something when they are loaded.
ENTRIES = {"main.js", "early.js", "add-slash.js", "device/analyst/worker.js"}
MODULES = {
    name: re.sub(r"/\*\*.*?\*/", "", path.read_text(), flags=re.S)
    for path in SCRIPTS.rglob("*.js")
    if (name := path.relative_to(SCRIPTS).as_posix()) not in ENTRIES
}
IMPORTS = {
    name: {
        ((SCRIPTS / name).parent / target).resolve().relative_to(SCRIPTS).as_posix()
        for target in re.findall(r'(?:from |import\()"(\.[^"]+)"', code)
    }
    for name, code in MODULES.items()
}


def test_imports_point_down():
    def is_allowed(layer, other):
        height = {name: number for number, names in enumerate(LAYERS) for name in names}
        return layer == other or height[other] < height[layer]

    assert IMPORTS["app/screens.js"] > {"screens/play/calendar.js"}
    wrong = [
        f"{name}: {target}"
        for name, targets in IMPORTS.items()
        for target in targets
        if not is_allowed(name.split("/")[0], target.split("/")[0])
    ]
    assert wrong == []


def test_no_import_runs_in_a_circle():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(MODULES)


def test_a_module_holds_no_state():
    """A WeakMap only remembers what was worked out of a value that never changes."""
    state = r"^(?:export )?(?:(?:let|var) .*|const .* = (?:new (?!WeakMap|RegExp).*|\[\];|\{\};))"
    found = {name: re.findall(state, code, re.M) for name, code in MODULES.items()}
    assert {name: lines for name, lines in found.items() if lines} == {}


def test_importing_a_module_does_nothing():
    """Node has no page to act on, and a timer or a channel would keep it from ending."""
    addresses = json.dumps([(SCRIPTS / name).as_uri() for name in MODULES])
    script = f"""for (const address of {addresses}) await import(address);
        console.log(process.getActiveResourcesInfo().filter(one => /Timeout|Port/.test(one)))"""
    command = ["node", "--input-type=module", "--eval", script]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.stdout, result.returncode) == ("[]\n", 0), result.stderr


def test_the_rules_touch_no_page_storage_clock_or_chance():
    platform = (
        r"\b(document|window|navigator|indexedDB|localStorage)\.\w|fetch\(|Date\.now|\.random\("
    )
    rules = {name: code for name, code in MODULES.items() if name.startswith(("game/", "club/"))}
    assert len(rules) > 15
    assert [name for name, code in rules.items() if re.search(platform, code)] == []
