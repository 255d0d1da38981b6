"""What an operator may make their own of the page: its title, legal notice, frames and storage."""

import json
import re
from html import escape
from typing import NamedTuple
from urllib.parse import urljoin

PAGES = "index.html", "rules.html"

_NAME = "Golf Solitaire"
_NAMED = re.compile(r' data-t="page\.(?:name|brand)">[^<]*')
_PICTURE = "img/icon-512.png"


class Publisher(NamedTuple):
    title: str = ""
    legal_url: str = ""
    # The page's own, ending in a slash.
    public_url: str = ""
    embed_origins: tuple[str, ...] = ()
    # What browsers keep the games under, in place of the page's folder.
    storage_name: str = ""

    def sign(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """The files that change."""
        pages = {name: files[name].decode() for name in PAGES}
        pages["index.html"] = self._with_facts(pages["index.html"])
        if self.title:
            # Without its key, so that no catalogue translates it away.
            named = f">{escape(self.title)}"
            pages = {name: _NAMED.sub(lambda _: named, html) for name, html in pages.items()}
            manifest = json.loads(files["manifest.webmanifest"])
            names = {"name": self.title, "short_name": self.title}
            pages["manifest.webmanifest"] = json.dumps(manifest | names)
        return {name: text.encode() for name, text in pages.items()}

    def _with_facts(self, html: str) -> str:
        (description,) = re.findall(r'<meta name="description" content="([^"]*)"', html)
        facts = {
            # No og:url, which would send a link to a deal to the front page.
            'property="og:type"': "website",
            'property="og:title"': escape(self.title or _NAME),
            'property="og:description"': description,
            'property="og:image"': escape(urljoin(self.public_url, _PICTURE)),
            'name="twitter:card"': "summary",
            'name="golf-legal"': escape(self.legal_url),
            'name="golf-storage"': escape(self.storage_name),
            # Nothing reads it. It makes a new release, since devices keep the page's headers too.
            'name="golf-frames"': escape(" ".join(self.embed_origins)),
        }
        tags = (f'  <meta {key} content="{value}">\n  ' for key, value in facts.items() if value)
        return html.replace("</head>", f"{''.join(tags)}</head>")
