from concurrent.futures import Future
from threading import Lock

import pytest

from mjcalc.desk.core.lending import Desks
from mjcalc.i18n import set_language
from mjcalc.phones.pairing import Invitation
from mjcalc.phones.server import Server
from phone_driver import Visitor, chromium_path, launched, paired_phone
from support import faults


class Shop:
    """A server on loopback, and the host that it needs."""

    def __init__(self, desk, clock):
        self.desk, self.printed = desk, []
        self._desks, self._turn = Desks(desk.path, clock), Lock()
        self.server = Server(self, desk.path, clock, "127.0.0.1", 0, ["desk.test"])

    def book(self, job):
        with self._turn, self._desks.borrowed() as desk:
            return job(desk)

    def print(self, document):
        self.printed.append(document)
        outcome = Future()
        outcome.set_result("Sent")
        return outcome

    def invite(self, kind="phone", **keys):
        return self.server.invite(Invitation(kind, self.desk.state.pin, **keys))[1]

    def paired(self, kind="phone", **keys):
        visitor = Visitor(self.server.port)
        assert visitor.get(self.invite(kind, **keys).removeprefix(self.server.url)).status == 303
        assert visitor.get("/?pair" if kind == "phone" else "/board?pair").status == 303
        return visitor

    def stop(self):
        self.server.stop()
        self._desks.close()


@pytest.fixture
def shop(desk, clock):
    shop = Shop(desk, clock)
    yield shop
    shop.stop()
    assert faults(desk) == []


@pytest.fixture(scope="module")
def browser():
    with launched(chromium_path()) as browser:
        yield browser


@pytest.fixture
def open_phone(browser, shop, english):
    set_language("ja")
    phones = []

    def opened(kind="phone", name="", **options):
        url = shop.invite(kind, name=name).replace("127.0.0.1", "desk.test")
        size = (360, 640) if kind == "phone" else (1920, 1080)
        phones.append(paired_phone(browser, url, size, **options))
        phones[-1].invitation = url
        return phones[-1]

    yield opened
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(open_phone):
    return open_phone(name="受付")
