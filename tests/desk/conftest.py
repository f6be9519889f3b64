import pytest

from books import stock
from support import faults


@pytest.fixture
def collect():
    return "checkout"


@pytest.fixture
def stocked(desk, collect):
    """A shop with things to sell, whose books must be sound afterwards."""
    stock(desk, collect)
    yield
    assert faults(desk) == []
