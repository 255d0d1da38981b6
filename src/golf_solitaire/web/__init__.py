"""Private. The HTTP routes and the page."""
