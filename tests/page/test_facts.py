"""What Python and the page share is written once, and the recipes for adding to it work."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import golf_solitaire
from scripts import write_facts


def test_the_page_has_what_python_says():
    assert write_facts.TARGET.read_text("utf-8") == write_facts.text(), (
        "Run python scripts/write_facts.py"
    )


def test_a_language_and_a_setting_added_as_contributing_says_can_be_chosen(tmp_path):
    package = tmp_path / "golf_solitaire"
    shutil.copytree(
        Path(golf_solitaire.__file__).parent, package, ignore=shutil.ignore_patterns("*.nb[ci]")
    )
    (tmp_path / "package.json").write_text('{"type": "module"}')
    for folder in "words", "words/rules":
        shutil.copy(package / "page" / folder / "de.json", package / "page" / folder / "nl.json")
    settings = package / "club" / "settings.py"
    settings.write_text(
        settings.read_text("utf-8")
        .replace('"en": "English",', '"en": "English", "nl": "Nederlands",')
        .replace("    calm: ", '    pace: Literal["slow", "fast"] = "fast"\n    calm: '),
        "utf-8",
    )

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(command, cwd=package, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    choices = json.dumps({"language": [1, "nl"], "pace": [1, "slow"]})
    python = f"""if True:
        import runpy
        from golf_solitaire.club.settings import settings_of
        runpy.run_path({write_facts.__file__!r}, run_name="__main__")
        chosen = settings_of({choices})
        print(chosen.language, chosen.pace)"""
    page = f"""
        import {{readFile}} from "node:fs/promises";
        import {{settingsOf}} from "./page/js/club/settings.js";
        import {{translator}} from "./page/js/ui/language.js";
        const {{language, pace}} = settingsOf({choices});
        const t = translator(async tag => JSON.parse(await readFile(`page/words/${{tag}}.json`)));
        await t.load(["en"], language);
        console.log(t.language, pace, t("table.hint"));"""
    assert run(sys.executable, "-P", "-c", python) == "nl slow\n"
    assert run("node", "--input-type=module", "--eval", page) == "nl slow Tipp\n"
