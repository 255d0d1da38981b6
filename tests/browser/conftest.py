import pytest

from golf_solitaire.web.site.bundle import bundle
from tests.support.browser import (
    PHONE,
    Table,
    chromium,
    running_club,
    set_clock_and_chance,
)
from tests.support.clock import NOON
from tests.support.packing import packed_bundle


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="package")
def browser():
    # With no graphics card, imitating one in another process only takes time.
    with chromium("--disable-gpu", "--in-process-gpu", "--disable-software-rasterizer") as launched:
        yield launched


def publish_by(monkeypatch, function):
    for module in "bundle", "page":
        monkeypatch.setattr(f"golf_solitaire.web.site.{module}.bundle", function)


@pytest.fixture(scope="package", autouse=True)
def packed():
    with pytest.MonkeyPatch.context() as monkeypatch:
        publish_by(monkeypatch, packed_bundle)
        yield


@pytest.fixture
def as_shipped(monkeypatch):
    """The sites and servers that the test makes from here on have the page's separate files."""
    publish_by(monkeypatch, bundle)


# One for each file, so that its contents do not depend on which files a worker ran before.
@pytest.fixture(scope="module")
def shared_club(tmp_path_factory):
    with running_club(tmp_path_factory.mktemp("club")) as running:
        yield running


@pytest.fixture
def club(shared_club):
    shared_club.clock.set(NOON)
    shared_club.site.random.seed(0)
    return shared_club


@pytest.fixture
def visit(browser, club):
    """Opens the page with no games, or `beside` another tab. Any console error fails the test.

    Only with `analysing` does the page go over a hole while no sheet is open.
    """
    tables = []

    def open_table(
        query="",
        *,
        size=PHONE,
        settings=None,
        beside=None,
        url=club.url,
        now=None,
        newcomer=False,
        analysing=False,
        **options,
    ):
        defaults = {"reduced_motion": "reduce", "timezone_id": "UTC", "locale": "en-GB"}
        # Installing would fetch every file again in every test.
        defaults["service_workers"] = "block"
        context = (
            beside.page.context
            if beside
            else browser.new_context(
                viewport={"width": size[0], "height": size[1]},
                permissions=["clipboard-read", "clipboard-write"],
                **defaults | options,
            )
        )
        if not beside:
            set_clock_and_chance(context, now or club.clock(), seed=len(tables) + 1)
        if url == club.url and not (newcomer or beside):
            # A regular has no guide, and any winnable deal.
            settings = {"grade": "any", "guided": False} | (settings or {})
        if settings:
            assert context.request.patch(f"{url}api/settings", data=settings).ok
        tables.append(Table(context, url).spare_the_engine(analysing=analysing))
        return tables[-1] if query is None else tables[-1].go(query)

    yield open_table
    for table in tables:
        table.page.context.close()
    assert [error for table in tables for error in table.errors] == []
