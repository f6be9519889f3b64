import os
import shutil
from threading import Lock

import pytest

from mjcalc.desk.core.lending import Desks
from mjcalc.phones.pairing import Invitation
from mjcalc.phones.server import Server
from phone_driver import Phone, Visitor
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

    def invite(self, kind="phone", **keys):
        return self.server.invite(Invitation(kind, self.desk.state.pin, **keys))[1]

    def paired(self, kind="phone", **keys):
        visitor = Visitor(self.server.port)
        assert visitor.get(self.invite(kind, **keys).removeprefix(self.server.url)).status == 303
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
    if not (chromium := os.environ.get("MJCALC_CHROMIUM") or shutil.which("chromium")):
        assert not os.environ.get("CI"), "CI needs Chromium"
        pytest.skip("no Chromium: set MJCALC_CHROMIUM to Chrome's or Edge's path")
    from playwright.sync_api import sync_playwright

    # By any other name than 127.0.0.1 the page is insecure, as it is on a phone.
    rules = "MAP desk.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        flags = ["--no-proxy-server", f"--host-resolver-rules={rules}"]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_phone(browser, shop):
    phones = []

    def opened(kind="phone", **keys):
        url = shop.invite(kind, **keys).replace("127.0.0.1", "desk.test")
        phones.append(Phone(browser, url, (360, 640) if kind == "phone" else (1280, 720)))
        return phones[-1]

    yield opened
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []
