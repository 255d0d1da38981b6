"""How a server is set up. Worker processes receive this as JSON."""

from pydantic import BaseModel

from golf_solitaire.web.site.publisher import Publisher


class Config(BaseModel, frozen=True):
    database: str
    # The most that a player may store, which is also the largest import.
    quota_mb: int
    # True for a site with many anonymous players, False for one player on loopback.
    hosted: bool = False
    # "" or a path such as "/golf".
    prefix: str = ""
    publisher: Publisher = Publisher()
    metrics: bool = False
    exact_reviews: bool = True
    # Requests a second. With 0, a player has no rate.
    player_rate: int = 0
    # With 0, an address has no limit of any kind.
    address_rate: int = 0
    # From one address in a day; 0 for no limit.
    new_players: int = 0
