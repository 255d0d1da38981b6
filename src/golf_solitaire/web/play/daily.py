"""The daily calendar and streaks."""

from typing import Annotated

from fastapi import APIRouter, Query

from golf_solitaire.club.play import daily
from golf_solitaire.web.http.visitor import TheVisitor
from golf_solitaire.web.limits.admission import LimitedRoute
from golf_solitaire.web.play.views import Calendar, calendar

router = APIRouter(prefix="/api/daily", tags=["daily"], route_class=LimitedRoute)


@router.get("")
def read_calendar(
    visitor: TheVisitor,
    utc_offset: daily.UtcOffset = 0,
    month: Annotated[str | None, Query(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])$")] = None,
) -> Calendar:
    now = visitor.site.now()
    return visitor.scan_history(
        lambda saved: calendar(saved.in_context(saved.dailies()), now, utc_offset, month)
    )
