"""Two clients of the phones' server: a program, and a clerk with a phone."""

import json
import os
from http.client import HTTPConnection
from typing import NamedTuple


class Reply(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Visitor:
    def __init__(self, port):
        self.port, self.cookie = port, ""

    def request(self, method, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request(method, path, body, {"Cookie": self.cookie, **headers})
        response = connection.getresponse()
        reply = Reply(response.status, dict(response.headers), response.read().decode())
        connection.close()
        self.cookie = reply.headers.get("Set-Cookie", self.cookie).split(";")[0]
        return reply

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, value, **headers):
        return self.request("POST", path, json.dumps(value), **headers)

    def act(self, do, **keys):
        return self.post("/api/act", {"do": do, **keys}).json


_MISFITS = """() => {
  const wide = document.documentElement.scrollWidth > innerWidth ? ["the page"] : [];
  const bad = [...document.querySelectorAll("button")].filter((each) => {
    const box = each.getBoundingClientRect();
    return each.checkVisibility() && (box.height < 44 || box.width < 44 || box.right > innerWidth);
  });
  return [...wide, ...bad.map((each) => each.textContent)];
}"""


class Phone:
    def __init__(self, browser, url, size):
        viewport = dict(zip(("width", "height"), size, strict=True))
        is_phone = size[0] < size[1]
        context = browser.new_context(viewport=viewport, has_touch=True, is_mobile=is_phone)
        self.page, self.faults, self.taps = context.new_page(), [], 0
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_violation)
        self.page.goto(url)

    def _note_violation(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def button(self, name):
        sheets = self.page.locator("dialog[open]")
        within = sheets.last if sheets.count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).last.wait_for()
            self.button(name).tap()
            self.taps += 1
            assert not (misfits := self.page.evaluate(_MISFITS)), misfits

    def sees(self, *texts):
        for text in texts:
            self.page.locator("body", has_text=text).wait_for()

    @property
    def text(self):
        return self.page.inner_text("body")

    def shot(self, name):
        if folder := os.environ.get("MJCALC_SHOTS"):
            self.page.wait_for_timeout(300)
            self.page.screenshot(path=f"{folder}/phone-{name}.png")
