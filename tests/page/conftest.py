import pytest

from tests.support.devices import Network, running_node


@pytest.fixture(scope="module")
def node():
    with running_node() as running:
        yield running


@pytest.fixture
def network(node):
    return Network(node)
