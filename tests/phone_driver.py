"""Two clients of the phones' server: a program, and a clerk with a phone."""

import json
import os
import shutil
from contextlib import contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

import pytest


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
  const cut = [...document.querySelectorAll("main .name, dialog .name")].filter(
    (each) => each.scrollWidth > each.clientWidth + 1);
  return [...wide, ...cut.map((each) => each.textContent), ...bad.map((each) => each.textContent)];
}"""


# The page's clock can be put forward, so that two taps need no wait between them. An answer can be
# lost after the desk has had the request. Each entry that is ever saved is noted.
_RIG = """{
  const now = performance.now.bind(performance), fetching = fetch, set = Storage.prototype.setItem;
  window.skipped = 0;
  performance.now = () => now() + skipped;
  window.fetch = async (path, options) => {
    const response = await fetching(path, options);
    if (path === "/api/act" && window.losesAnswers) throw new TypeError("lost");
    return response;
  };
  Storage.prototype.setItem = function (key, value) {
    if (key.startsWith("entry:")) set.call(this, `ever-${key}`, value);
    set.call(this, key, value);
  };
}"""
_KEPT = """(prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix))
  .map((key) => JSON.parse(localStorage[key]))"""


def chromium_path():
    if not (found := os.environ.get("MJCALC_CHROMIUM") or shutil.which("chromium")):
        assert not os.environ.get("CI"), "CI needs Chromium"
        pytest.skip("no Chromium: set MJCALC_CHROMIUM to Chrome's or Edge's path")
    return found


@contextmanager
def launched(path):
    from playwright.sync_api import sync_playwright

    # By any other name than 127.0.0.1 the page is insecure, as it is on a phone.
    rules = "MAP desk.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        flags = ["--no-proxy-server", f"--host-resolver-rules={rules}"]
        yield playwright.chromium.launch(executable_path=path, args=flags)


def paired_phone(browser, url, size=(360, 640), **options):
    viewport = dict(zip(("width", "height"), size, strict=True))
    context = browser.new_context(
        viewport=viewport, has_touch=True, is_mobile=size[0] < size[1], **options
    )
    context.add_init_script(_RIG)
    phone = Phone(context, [], url)
    phone.shot("pairing")
    phone.page.get_by_role("link").tap()
    phone.page.wait_for_url(lambda url: "pair" not in url)
    phone.page.locator("#app > *, #room").first.wait_for(state="attached")
    return phone


class Phone:
    def __init__(self, context, faults, url):
        self.page, self.faults, self.taps = context.new_page(), faults, 0
        self.page.set_default_timeout(20_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_violation)
        self.page.goto(url)

    def second_tab(self):
        return Phone(self.page.context, self.faults, self.page.url)

    def _note_violation(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def button(self, name):
        sheets = self.page.locator("dialog[open]")
        within = sheets.last if sheets.count() else self.page
        return within.get_by_role("button", name=name, exact=True)

    def pause(self):
        self.page.evaluate("skipped += 1000")

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).last.wait_for()
            self.pause()
            self.button(name).tap()
            self.taps += 1
            assert not (misfits := self.page.evaluate(_MISFITS)), misfits

    def double_tap(self, name):
        """The second tap lands on whatever is then under the finger."""
        self.button(name).tap(trial=True)
        box = self.button(name).evaluate("(each) => each.getBoundingClientRect().toJSON()")
        self.pause()
        self.tap_twice_at(box["right"] - 20, box["y"] + box["height"] / 2)

    def tap_twice_at(self, x, y):
        # The clock stands still, or a busy machine would turn one double tap into two taps.
        self.page.evaluate(
            "{ const at = (window.ticking = performance.now)(); performance.now = () => at; 0 }"
        )
        for _twice in range(2):
            self.page.touchscreen.tap(x, y)
            self.page.wait_for_timeout(60)
        self.page.evaluate("performance.now = ticking; 0")

    def go_offline(self):
        self.page.evaluate("import('/pages/store.js').then(({ store }) => store.lookNow())")
        self.page.context.set_offline(True)
        self.sees("フロントにつながりません")

    def go_online(self):
        self.page.context.set_offline(False)
        self.loses("フロントにつながりません", "送信中")

    def sees(self, *texts):
        for text in texts:
            self.page.locator("body", has_text=text).wait_for()

    def loses(self, *texts):
        for text in texts:
            self.page.locator("body", has_not_text=text).wait_for()

    def kept(self, prefix="entry:"):
        return self.page.evaluate(_KEPT, prefix)

    @property
    def text(self):
        return self.page.inner_text("body")

    def shot(self, name):
        if folder := os.environ.get("MJCALC_SHOTS"):
            self.page.wait_for_timeout(300)
            self.page.screenshot(path=f"{folder}/phone-{name}.png")
