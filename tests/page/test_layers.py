"""In the page too, imports point down."""

import re

from golf_solitaire.web.site.bundle import FOLDER

SCRIPTS = FOLDER / "js"
# Anything else is drawing, and may import from anywhere.
MAY_IMPORT = {
    "game": {"game"},
    "club": {"game", "club"},
    "device": {"game", "club", "device"},
    "ui": {"game", "club", "device", "ui"},
}


def test_imports_point_down():
    wrong = [
        f"{layer}/{path.name}: {target}"
        for layer, allowed in MAY_IMPORT.items()
        for path in (SCRIPTS / layer).rglob("*.js")
        for target in re.findall(r'(?:from |import\()"(\.[^"]+)"', path.read_text())
        if (path.parent / target).resolve().relative_to(SCRIPTS).parts[0] not in allowed
    ]
    assert wrong == []


def test_the_rules_touch_no_page_storage_clock_or_chance():
    platform = (
        r"\b(document|window|navigator|indexedDB|localStorage)\.\w|fetch\(|Date\.now|\.random\("
    )
    rules = [*(SCRIPTS / "game").rglob("*.js"), *(SCRIPTS / "club").rglob("*.js")]
    assert len(rules) > 15
    assert [path.name for path in rules if re.search(platform, path.read_text())] == []
