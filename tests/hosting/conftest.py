import pytest

from tests.support.forked import ForkedServer


@pytest.fixture
def serve(tmp_path, database_url):
    """Makes a `golf serve` process on the test's database, which starts when it is entered."""

    def make(*options, log="log"):
        arguments = "serve", "--port", "0", "--database", database_url, *options
        return ForkedServer(tmp_path / log, *arguments)

    return make
