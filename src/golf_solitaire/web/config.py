"""How a server is set up. Worker processes receive this as JSON."""

from pydantic import BaseModel


class Config(BaseModel, frozen=True):
    database: str
    max_import_mb: int
    # True for a site with many anonymous players, False for one player on loopback.
    hosted: bool = False
    # "" or a path such as "/golf".
    prefix: str = ""
    exact_reviews: bool = True
    # Requests a second; 0 for no limit.
    player_rate: int = 0
    address_rate: int = 0
