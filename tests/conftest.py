import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.fixtures"]

# These need a browser, real servers or native kernels, which take a minute to compile.
SLOW_FOLDERS = "browser", "hosting", "engine", "study"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        needs_postgres = "postgres" in item.fixturenames or "postgresql" in item.name
        if needs_postgres or item.path.parent.name in SLOW_FOLDERS:
            item.add_marker(pytest.mark.slow)
