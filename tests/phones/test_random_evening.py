"""Two phones, a second tab and the desk work at random, through drops, reloads and double taps."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from playwright.sync_api import Error as Missed

from books import RON, look, stock
from mjcalc.refusal import Refusal
from support import act, start

TABLES = {"1卓": "ABC", "2卓": "XYZ"}
JOBS = 45
_SHOWN = """() => ({
  dues: [...document.querySelectorAll(".seat")].map((seat) => [
    seat.querySelector(".name").textContent,
    [...seat.querySelectorAll(".badge")].map((each) => each.textContent).filter((t) => /¥/.test(t)),
  ]),
  paid: [...document.querySelectorAll(".money")].map((panel) => [
    panel.querySelector("h3").textContent,
    [...panel.querySelectorAll(".amounts > div")].map((line) =>
      [line.querySelector(".name").textContent, line.querySelector("b").textContent]),
  ]),
})"""
_TAKEN = """SELECT person.name, sum(journal.yen) FROM journal
    JOIN visit ON visit.id = journal.visit JOIN person ON person.id = visit.person
    JOIN game ON game.id = journal.game
    WHERE journal.kind = 'tender' AND game.number = ? GROUP BY person.name"""


def yen(text):
    return sum(int(each.replace(",", "")) for each in re.findall(r"¥([\d,]+)", text))


class Evening:
    def __init__(self, desk, tabs, seed):
        self.desk, self.tabs, self.dice = desk, tabs, Random(seed)
        self.offline, self.put_away, self.done = set(), set(), Counter()

    def press(self, tab, *names):
        """Tap as far as the screen allows, now and then twice."""
        for name in names:
            button = tab.button(name).first
            try:
                button.tap(trial=True, timeout=2000 if button.count() else 200)
                tab.pause()
                if self.dice.random() < 0.3:
                    box = button.evaluate("(e) => e.getBoundingClientRect().toJSON()", timeout=200)
                    tab.tap_twice_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                else:
                    button.tap(timeout=1000)
            except Missed:
                return False
        return True

    def open(self, tab, table):
        tab.page.evaluate(
            "(name) => { document.querySelector('dialog')?.close(); location.hash = name }", table
        )
        tab.page.locator("h1", has_text=table).wait_for()

    def game(self, tab, table):
        first, second, _third = self.dice.sample(TABLES[table], 3)
        if tab.button("次のゲーム").count():
            self.press(tab, "次のゲーム")
        elif self.press(tab, "着順") and "1着" in tab.page.inner_text("fieldset"):
            self.press(tab, "精算する")
        else:
            self.press(tab, first, second, "精算する")

    def sale(self, tab, table):
        before, name = len(tab.kept("ever-")), self.dice.choice(TABLES[table])
        way = self.dice.choice(["現金", "QR", "あとで"])
        if self.press(tab, "操作", f"{name} 販売", "Cola", way):
            sales = [each for each in tab.kept("ever-") if each["words"].count("Cola")]
            self.done["sale", tab.page.context] += 1
            assert len(sales) == self.done["sale", tab.page.context], before

    def at_the_desk(self, _tab, table):
        (status,) = self.desk.tables.statuses([table])
        final = {"order": self.dice.sample(range(3), 3)}
        with suppress(Refusal):
            if not status.is_playing and self.dice.random() < 0.5:
                act(self.desk, "amend", game=status.game.uid, final=final, reason="x")
            elif not status.is_playing:
                act(self.desk, "play-on", table=table)
            elif self.dice.random() < 0.3:
                act(self.desk, "record", game=status.game.uid, event=RON)
            else:
                act(self.desk, "settle", game=status.game.uid, final=final)

    def wifi(self, tab, _table):
        self.offline ^= {tab.page.context}
        tab.page.context.set_offline(tab.page.context in self.offline)

    def lose_answers(self, tab, _table):
        tab.page.evaluate("losesAnswers = true; setTimeout(() => losesAnswers = false, 1500)")

    def reload(self, tab, _table):
        if tab.page.context not in self.offline:
            tab.page.reload()

    def amounts(self, tab, _table):
        if tab.page.context in self.offline:
            tab.sees("フロントにつながりません")
            tab.page.locator("main", has_not_text="¥").wait_for()
            return
        for _try in range(100):  # the page is up to one poll behind the books
            if not (wrong := self.wrong_amounts(tab)):
                break
            tab.page.wait_for_timeout(100)
        assert not wrong

    def wrong_amounts(self, tab):
        shown, dues, wrong = tab.page.evaluate(_SHOWN), look(self.desk, "accounts"), []
        for name, marks in shown["dues"]:
            if sum(yen(m) * (-1 if "返金" in m else 1) for m in marks) != dues.get(name, 0):
                wrong.append((name, marks, dues))
        for title, lines in shown["paid"]:
            if number := re.search(r"No\. ?(\d+)", title):
                booked = dict(self.desk.ledger.tuples(_TAKEN, int(number[1])))
                self.done["panel"] += 1
                if {name: yen(paid) for name, paid in lines if yen(paid)} != booked:
                    wrong.append((title, lines, booked))
        return wrong

    def work(self):
        jobs = [self.game] * 6 + [self.sale, self.at_the_desk, self.wifi] * 2
        for _job in range(JOBS):
            tab, table = self.dice.choice(self.tabs), self.dice.choice([*TABLES])
            self.open(tab, table)
            self.dice.choice([*jobs, self.lose_answers, self.reload])(tab, table)
            self.amounts(tab, table)


@pytest.mark.parametrize("seed", [1])
def test_every_saved_entry_is_booked_once_or_still_shown(desk, open_phone, seed):
    stock(desk, "after")
    for table, names in TABLES.items():
        start(desk, names, table=table)
    phones = [open_phone(), open_phone()]
    evening = Evening(desk, [*phones, phones[0].second_tab()], seed)
    evening.work()
    for phone in phones:
        phone.page.context.set_offline(False)
    for phone in phones:
        phone.go_online()

    booked = set(desk.ledger.column("SELECT id FROM request"))
    ever = [entry for phone in phones for entry in phone.kept("ever-") if "body" in entry]
    for phone in phones:
        own, kept = phone.kept("ever-"), {entry["id"]: entry for entry in phone.kept()}
        for entry in own:
            is_refused = kept.get(entry["id"], {}).get("state") == "refused"
            assert not (is_refused and entry["id"] in booked), entry
            if is_refused:
                evening.open(phone, entry["table"])
                phone.sees(f"{entry['words']}：記録していません", entry.get("typed", ""))
            elif entry["id"] not in booked:  # the clerk saved the same draft again
                assert sum(each.get("draft") == entry["draft"] for each in own) > 1, entry
    sent = Counter(entry["body"]["do"] for entry in ever if entry["id"] in booked)
    colas = desk.ledger.column("SELECT count(*) FROM journal WHERE label = 'Cola'")
    assert colas == [sent["sell"]]
    assert sent["settle"] and sent["sell"] and evening.done["panel"]
