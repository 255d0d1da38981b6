"""The page packed into one script and one stylesheet.

As it is shipped, the page makes over a hundred requests, which take most of a short test's time.
"""

import json
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from golf_solitaire.web.site.bundle import bundle, integrity

_ESBUILD = Path(__file__).parents[2] / "node_modules" / ".bin" / "esbuild"
_ENTRIES = "js/main.js", "js/device/analyst/worker.js"
# The made-up language of `pseudo` replaces the facts, so they stay a file of their own.
_UNPACKED = "js/early.js", "js/facts.js"
_OPTIONS = [
    *("--bundle", "--format=esm", "--charset=utf8", "--log-level=warning"),
    *("--outdir=js", "--allow-overwrite", "--external:./js/facts.js"),
    # Only the analyst asks for its own address, to find its worker and the engine.
    "--define:import.meta.url=analystAddress",
    '--banner:js=const analystAddress = new URL("device/analyst/", import.meta.url);',
]
_STYLESHEETS = re.compile(rb'(?:<link rel="stylesheet" href="css/[^"]+">\s*)+')
_RELEASE = re.compile(rb"(?<=const RELEASE = ).*(?=;)")


def packed_bundle(server, publisher=None):
    """Stands in for `bundle`. A server still has the separate modules, for tests to import."""
    files = bundle(server, publisher)
    modules = {name: files.pop(name) for name in list(files) if name.startswith("js/")}
    files |= _packed(tuple(modules.items())) | {name: modules[name] for name in _UNPACKED}

    links = _STYLESHEETS.search(files["index.html"])[0]
    names = [name.decode() for name in re.findall(rb'href="([^"]+)"', links)]
    files["css/all.css"] = b"".join(files[name] for name in names)
    link = b'<link rel="stylesheet" href="css/all.css">'
    files["index.html"] = files["index.html"].replace(links, link)

    worker, _, _own_hash = files.pop("sw.js").rpartition(b"// sha256-")
    release = json.loads(_RELEASE.search(worker)[0])
    release["hashes"] = {name: integrity(content) for name, content in files.items()}
    worker = _RELEASE.sub(lambda _: json.dumps(release).encode(), worker)
    files["sw.js"] = worker + f"// {integrity(worker)}\n".encode()
    return files if server == "none" else modules | files


@cache
def _packed(modules):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in modules:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(text)
        subprocess.run([_ESBUILD, *_ENTRIES, *_OPTIONS], cwd=folder, check=True)
        return {name: Path(folder, name).read_bytes() for name in _ENTRIES}
