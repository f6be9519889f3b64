"""A made-up shop, with some weeks of history and games under way. Nobody in it is real."""

from datetime import datetime, time, timedelta
from random import Random
from typing import Any

from mjcalc.desk.cash.actions.drawer import Close, HandOver, MoveCash, OpenDay, SetFloat
from mjcalc.desk.checkout.actions.payments import Pay, Refund
from mjcalc.desk.checkout.actions.receipts import IssueReceipt
from mjcalc.desk.checkout.actions.sales import Discount, Sell
from mjcalc.desk.competitions.actions.organising import Enter, SetUp
from mjcalc.desk.competitions.actions.rounds import SeatRound, StartRound
from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import MarkPerson, SavePerson
from mjcalc.desk.desk import Desk
from mjcalc.desk.floor.actions.chairs import LastCall, Progress, SitDown, StandIn
from mjcalc.desk.floor.actions.rentals import Rent
from mjcalc.desk.floor.actions.reservations import Reserve
from mjcalc.desk.floor.actions.tables import BreakUp, PlayOn, Start
from mjcalc.desk.floor.actions.visits import Leave, Wait
from mjcalc.desk.games.actions.entering import Record
from mjcalc.desk.games.actions.settling import Settle, Void
from mjcalc.desk.management.actions.clerks import OnDuty
from mjcalc.desk.management.actions.setup import Offer, Setup
from mjcalc.desk.management.queries import table_names
from mjcalc.game.replay import Game
from mjcalc.game.simulation import random_game, random_hand, random_result
from mjcalc.i18n import _, language
from mjcalc.ledger.file.store import Ledger
from mjcalc.rules.files import shipped
from mjcalc.shop.calendar import JAPAN, business_day
from mjcalc.shop.tenders import CASH

_SURNAMES = (
    "佐藤:さとう 鈴木:すずき 髙橋:たかはし 田中:たなか 伊藤:いとう 渡辺:わたなべ 山本:やまもと "
    "中村:なかむら 小林:こばやし 加藤:かとう 吉田:よしだ 山﨑:やまざき 松本:まつもと 井上:いのうえ "
    "木村:きむら 清水:しみず 長谷川:はせがわ 森:もり 池田:いけだ 橋本:はしもと 石川:いしかわ "
    "前田:まえだ 藤田:ふじた 岡田:おかだ"
)
_FORMER_REGULARS = "遠藤:えんどう 村上:むらかみ 近藤:こんどう"
_ENTRANTS = "青山 石井 内田 大野 川口 久保 小島 斉藤"
_FEES = {
    "sanma-flat30": (400, 200),
    "yonma-advanced": (500, 500),
    "sanma-gotou": (500, 300),
    "sanma-kitanuki": (600, 0),
}


class _Demo:
    def __init__(self, ledger: Ledger, opening: datetime) -> None:
        self.time = opening
        self.dice, self.last_game = Random(7), ""
        self.staff = (_("Demo clerk"), _("Demo manager"), _("Demo helper"))
        self.desk = desk = Desk(ledger, lambda: self.time)
        shop = {
            "name": _("Demo parlor (made-up data)"),
            "language": language(),
            "tables": table_names(9),
            "entry": "scores",
            "rental_plans": [
                {"name": _("Standard"), "hourly": 1200, "packs": [{"minutes": 150, "yen": 2800}]},
                {"name": _("Student"), "per": "person", "hourly": 200, "unit": 15},
            ],
            "items": [
                {"name": _("Cup noodles"), "yen": 300, "reduced": True},
                {"name": _("Soft drink"), "yen": 200},
                {"name": _("Ten-game tickets"), "yen": 4500, "tickets": 10},
                {"name": _("Delivery"), "yen": 0, "open_price": True},
            ],
            "price_classes": [{"name": _("Student"), "less": 100}],
            "tenders": [_("Card"), _("QR payment")],
        }
        offers = (
            Offer(profile=id_, game_fee=fee, top_fee=top) for id_, (fee, top) in _FEES.items()
        )
        desk.do(Setup(shop=shop, rule_sets=tuple(offers), staff=self.staff))
        desk.do(OnDuty(person=Who(name=self.staff[0])))
        desk.do(SetFloat(yen=30000))
        entries = f"{_SURNAMES} {_FORMER_REGULARS}".split()
        registered = [self._register(number, entry) for number, entry in enumerate(entries, 1)]
        self.customers, self.former_regulars = registered[:-3], registered[-3:]

    def _register(self, number: int, entry: str) -> Who:
        name, reading = entry.split(":")
        details = {"name": name, "reading": reading, "number": f"{number:04}", "id_checked": True}
        return Who(id=self.desk.do(SavePerson(details=details)).person)

    def sitting(self, table: str, rule_set: str, crowd: list[Who], games: int) -> list[Who]:
        """Plays and settles this many games, and returns the players."""
        desk, dice, profile = self.desk, self.dice, shipped(rule_set)
        players = crowd[: profile.game.players]
        for played in range(games):
            begin = (
                PlayOn(table=table)
                if played
                else Start(table=table, profile=rule_set, players=tuple(players))
            )
            game = desk.do(begin).game
            self.time += timedelta(minutes=dice.randint(28, 44))
            by_hand = dice.random() < 0.2
            for event in (
                random_game(profile, dice).events if by_hand else [random_result(profile, dice)]
            ):
                desk.do(Record(game=game, event=event))
            desk.do(Settle(game=game))
            self.last_game = game
        return players

    def early_day(self, opening: datetime) -> None:
        """Plays one day of the former regulars, who then stop coming."""
        self.time, table = opening, self.desk.shop.tables[0]
        self.sitting(table, "sanma-flat30", self.former_regulars, 2)
        self.desk.do(BreakUp(table=table))
        for who in self.former_regulars:
            self.check_out(who)
        self.desk.do(Close(pieces=self._count()))

    def past_day(self, opening: datetime) -> None:
        desk, dice, weekday = self.desk, self.dice, opening.weekday()
        self.time = opening
        desk.do(OnDuty(person=Who(name=self.staff[weekday in (1, 3, 6)])))
        crowd = dice.sample(self.customers, 16)
        if weekday % 2:
            crowd[2] = Who(name=self.staff[2])
        if weekday in (2, 5):
            desk.do(Sell(person=crowd[0], item=desk.shop.items[2].name))
            desk.do(Pay(person=crowd[0]))
        for index, rule_set in enumerate(list(_FEES)[: 4 if weekday >= 4 else dice.randint(2, 3)]):
            self.time = opening + timedelta(minutes=dice.randint(0, 480))
            table = desk.shop.tables[index]
            players = self.sitting(table, rule_set, crowd[4 * index :], dice.randint(2, 6))
            desk.do(BreakUp(table=table))
            if index == 1:
                self._make_an_exception(weekday, players)
            for who in players:
                self.check_out(who)
        self.time = opening + timedelta(hours=14)
        if weekday == 4:
            desk.do(MoveCash(yen=-1100, category="supplies", reason=_("Supplies")))
        desk.do(Close(pieces=self._count(short=dice.choice((0, 0, 0, 0, 100)))))

    def _make_an_exception(self, weekday: int, players: list[Who]) -> None:
        desk, game, first = self.desk, self.last_game, players[0]
        if weekday == 1:
            desk.do(Void(game=game, reason=_("Entry mistake")))
        elif weekday in (3, 5):
            desk.do(Sell(person=first, item=(noodles := desk.shop.items[0].name)))
            desk.do(Discount(person=first, item=noodles, yen=100, reason=_("Shop's decision")))
        owed = desk.till.owed()
        for who in players:
            if (person := desk.customers.find(who)) and (due := owed.get(person.id)):
                desk.do(Pay(person=who) if due > 0 else Refund(person=who))

    def _count(self, short: int = 0) -> dict[int, int]:
        cash, pieces = self.desk.drawer.expected().total - short, {}
        for yen in (10000, 1000, 500, 100):
            pieces[yen], cash = divmod(cash, yen)
        return pieces

    def check_out(self, who: Who) -> None:
        desk, dice = self.desk, self.dice
        if who.id and dice.random() < 0.3:
            desk.do(Sell(person=who, item=dice.choice(desk.shop.items[:2]).name))
            desk.do(Pay(person=who, tender=dice.choice((CASH, CASH, *desk.shop.tenders))))
            desk.do(IssueReceipt(person=who, visit=self._visit(who)))
        desk.do(Leave(person=who))

    def _visit(self, who: Who) -> int:
        return next(each.id for each in self.desk.visitors.present() if each.person.uid == who.id)

    def today(self, now: datetime) -> None:
        desk, tables = self.desk, self.desk.shop.tables
        self.time = now - timedelta(minutes=135)
        desk.do(OnDuty(person=Who(name=self.staff[0])))
        for index, rule_set in enumerate(list(_FEES)[:3]):
            self.time = now - timedelta(minutes=135)
            self.sitting(tables[index], rule_set, self.customers[4 * index :], 3)
            game, played = desk.do(PlayOn(table=tables[index])).game, Game(shipped(rule_set))
            for _hand in range(5 - 2 * index):
                if not (after := played.then(random_hand(played, self.dice))).state.finished:
                    desk.do(Record(game=game, event=after.events[-1]))
                    played = after
        desk.do(Rent(table=tables[3], person=self.customers[-2]))
        desk.do(Sell(person=self.customers[4], item=desk.shop.items[0].name))
        desk.do(LastCall(table=tables[1], person=self.customers[4]))
        self.time = now - timedelta(minutes=8)
        desk.do(MarkPerson(name=self.customers[-1], not_with=(self.customers[5],)))
        desk.do(Wait(person=self.customers[-1], profile="yonma-advanced"))
        self._fill_floor(now)

    def _compete(self, now: datetime) -> None:
        """Adds a monthly race, and a tournament in its second round."""
        desk, rules = self.desk, "yonma-advanced"
        cup: dict[str, Any] = {"competition": "demo-cup"}
        month: dict[str, Any] = {
            "from": (now - timedelta(days=40)).date().replace(day=1),
            "monthly": True,
        }
        desk.do(
            SetUp(competition="demo-race", name=_("Monthly race"), profile="sanma-flat30", **month)
        )
        desk.do(SetUp(name=_("Demo cup"), profile=rules, entry_fee=2000, minutes=50, **cup))
        for name in _ENTRANTS.split():
            desk.do(Enter(person=Who(name=name), paid=CASH, **cup))
            desk.do(MarkPerson(name=Who(name=name), on_board=True))
        desk.do(SeatRound(by="total", **cup))
        for game in desk.do(StartRound(**cup)).games.values():
            desk.do(Settle(game=game, final=random_result(shipped(rules), self.dice)))
        desk.do(SeatRound(by="last-place", **cup))
        desk.do(StartRound(**cup))

    def _fill_floor(self, now: datetime) -> None:
        """Adds a table that staff fill, one between games, and people to bring to them."""
        desk, tables, who = self.desk, self.desk.shop.tables, self.customers
        clerk, manager, helper = (Who(name=name) for name in self.staff)
        desk.do(Start(table=tables[4], profile="sanma-kitanuki", players=(*who[12:14], helper)))
        desk.do(Progress(table=tables[4], stage="south"))
        desk.do(LastCall(table=tables[0], person=who[1], maybe=True))
        desk.do(StandIn(table=tables[2], person=who[9], staff=manager))
        for each in who[14:16]:
            desk.do(SitDown(table=tables[5], person=each, profile="sanma-flat30"))
        desk.do(Wait(person=who[16], profile="sanma-flat30", or_profile="sanma-gotou"))
        desk.do(Sell(person=who[17], item=desk.shop.items[1].name, quantity=3))
        desk.do(Sell(person=who[17], item=desk.shop.items[3].name, yen=2400))
        hour = now.replace(minute=0, second=0, microsecond=0)
        desk.do(Reserve(person=who[18], since=hour + timedelta(hours=2), table=tables[8]))
        desk.do(Reserve(person=who[19], since=hour + timedelta(hours=3), profile="sanma-gotou"))
        self._compete(now)
        desk.do(HandOver(to=clerk, pieces=self._count()))
        self.time = now
        desk.do(OpenDay())


def fill_demo(desk: Desk, days: int = 21) -> None:
    now = desk.state.now()
    today = business_day(now - timedelta(minutes=135), desk.shop.day_starts)

    def opening(days_ago: int) -> datetime:
        return datetime.combine(today - timedelta(days=days_ago), time(12), JAPAN)

    early = [opening(days + 7 * weeks) for weeks in (5, 4, 3, 2)]
    with desk.ledger.transaction():
        demo = _Demo(desk.ledger, early[0])
        with demo.desk.vouching(Actor(now, by_hand=False)):
            for each in early:
                demo.early_day(each)
            for days_ago in range(days, 0, -1):
                demo.past_day(opening(days_ago))
            demo.today(now)
