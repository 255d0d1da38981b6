"""Photographs the table for the pictures that shared links preview as: ours and the example's.

Run `python -m scripts.draw_preview` when the cards or the felt change, and commit them.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser

from golf_solitaire.cli.site import site
from golf_solitaire.web.site.bundle import FOLDER
from tests.support.browser import Table, chromium
from tests.support.static import StaticSite

EXAMPLE = Path(__file__).parents[1] / "examples" / "games-site"
# The size that chats and social networks show whole.
SIZE = {"width": 1200, "height": 630}
# Only the cards show, so that the picture suits every language and every site's name.
# A plain felt keeps the file small.
STYLE = """
    #table { background: var(--felt); }
    #table :not(#play, #board, #board *), #board .run { display: none !important; }
    #board { position: fixed; inset: 30px 40px; margin: 0 !important; }
"""


def draw(browser: Browser, url: str, target: Path) -> None:
    context = browser.new_context(viewport=SIZE, reduced_motion="reduce", service_workers="block")
    table = Table(context, url).go("?deal=2").type("3 d 2 2")
    table.app("app.changeSettings({guided: false})")
    table.page.add_style_tag(content=STYLE)
    table.page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")
    picture = Image.open(BytesIO(table.page.screenshot())).convert("RGB")
    picture.quantize(48, Image.Quantize.FASTOCTREE).save(target, optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as root, StaticSite(Path(root)) as host, chromium() as browser:
        draw(browser, host.url, FOLDER / "img" / "preview.png")
        site(host.folder, EXAMPLE / "golf.toml")
        draw(browser, host.url, EXAMPLE / "preview.png")
