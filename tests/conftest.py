import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest
from hypothesis import HealthCheck, settings

from mjcalc.i18n import set_language
from support import Clock, open_desk

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--every-button",
        action="store_true",
        help="fail unless each button and menu item of the window has been pressed",
    )


@pytest.fixture(autouse=True)
def english():
    set_language("en")


@pytest.fixture(autouse=True)
def quick_pins(monkeypatch):
    monkeypatch.setattr("mjcalc.desk.core.pin.COST", 16)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def desk(tmp_path, clock):
    desk = open_desk(tmp_path / "shop.sqlite", clock)
    yield desk
    desk.ledger.close()
