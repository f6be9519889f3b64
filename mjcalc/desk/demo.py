"""A made-up shop, with some weeks of history and games under way. Nobody in it is real."""

from datetime import datetime, time, timedelta
from random import Random

from mjcalc.desk.desk import Desk
from mjcalc.desk.management import table_names
from mjcalc.desk.visitors import Choice
from mjcalc.game.simulation import random_game, random_hand, random_result
from mjcalc.i18n import _, language
from mjcalc.ledger.file.store import Ledger
from mjcalc.ledger.people import people
from mjcalc.ledger.people.people import Details
from mjcalc.ledger.shop import CASH, JAPAN, Item, PriceClass, Shop, business_day
from mjcalc.rules.files import shipped

_SURNAMES = (
    "佐藤:さとう 鈴木:すずき 髙橋:たかはし 田中:たなか 伊藤:いとう 渡辺:わたなべ 山本:やまもと "
    "中村:なかむら 小林:こばやし 加藤:かとう 吉田:よしだ 山﨑:やまざき 松本:まつもと 井上:いのうえ "
    "木村:きむら 清水:しみず 長谷川:はせがわ 森:もり 池田:いけだ 橋本:はしもと 石川:いしかわ "
    "前田:まえだ 藤田:ふじた 岡田:おかだ"
)
_FEES = {
    "sanma-flat30": (400, 200),
    "yonma-advanced": (500, 500),
    "sanma-gotou": (500, 300),
    "sanma-kitanuki": (600, 0),
}


class _Demo:
    def __init__(self, ledger: Ledger, now: datetime) -> None:
        self.time = now
        self.dice = Random(7)
        self.desk = Desk(ledger, lambda: self.time)
        shop = Shop(
            name=_("Demo parlor (made-up data)"),
            language=language(),
            tables=tuple(table_names(6)),
            hourly_rate=1200,
            items=(
                Item(name=_("Cup noodles"), yen=300, reduced=True),
                Item(name=_("Soft drink"), yen=200),
                Item(name=_("Ten-game tickets"), yen=4500, tickets=10),
            ),
            price_classes=(PriceClass(name=_("Student"), less=100),),
            tenders=(_("Card"), _("QR payment")),
        )
        rule_sets = [
            shipped(id_).with_values({"fees.game_fee": fee, "fees.top_fee": top})
            for id_, (fee, top) in _FEES.items()
        ]
        self.desk.management.set_up(shop, rule_sets)
        self.customers = [
            people.add_person(
                ledger, Details(name=name, reading=reading, number=f"{number:04}", id_checked=True)
            )
            for number, (name, reading) in enumerate(
                (entry.split(":") for entry in _SURNAMES.split()), 1
            )
        ]
        self.desk.shift.put_on_duty(
            people.add_person(ledger, Details(name=_("Demo clerk"), role="staff"))
        )

    def sitting(self, table: str, rule_set: str, players: list[int], games: int) -> int:
        """Play and settle this many games; the next one is returned, just begun."""
        desk, dice, profile = self.desk, self.dice, shipped(rule_set)
        game = desk.tables.start(
            table, rule_set, [Choice(person=person) for person in players[: profile.game.players]]
        )
        for _game in range(games):
            self.time += timedelta(minutes=dice.randint(28, 44))
            by_hand = dice.random() < 0.2
            for event in (
                random_game(profile, dice).events if by_hand else [random_result(profile, dice)]
            ):
                desk.games.record(game, event)
            desk.games.settle(game)
            game = desk.tables.play_on(table)
        return game

    def past_day(self, opening: datetime) -> None:
        desk, dice = self.desk, self.dice
        crowd = dice.sample(self.customers, 16)
        self.time = opening
        desk.drawer.set_float(30000)
        for index, rule_set in enumerate(
            list(_FEES)[: 4 if opening.weekday() >= 4 else dice.randint(2, 3)]
        ):
            self.time = opening + timedelta(minutes=dice.randint(0, 480))
            table = desk.shop.tables[index]
            self.sitting(table, rule_set, crowd[4 * index :], dice.randint(2, 6))
            desk.tables.cancel_start(table)
            for visit in desk.tables.break_up(table):
                self.check_out(visit)
        self.time = opening + timedelta(hours=14)
        cash, pieces = (
            desk.drawer.expected(opening.date()).total - dice.choice((0, 0, 0, 0, 100)),
            {},
        )
        for yen in (10000, 1000, 500, 100):
            pieces[yen], cash = divmod(cash, yen)
        desk.drawer.close(opening.date(), pieces)

    def check_out(self, visit: int) -> None:
        desk, dice = self.desk, self.dice
        if dice.random() < 0.3:
            desk.till.sell(visit, dice.choice(desk.shop.items[:2]))
            desk.till.pay(visit, dice.choice((CASH, CASH, *desk.shop.tenders)))
            desk.till.issue_receipt(visit)
        desk.visitors.leave(visit)

    def today(self, now: datetime) -> None:
        desk = self.desk
        for index, rule_set in enumerate(list(_FEES)[:3]):
            self.time = now - timedelta(minutes=135)
            game = self.sitting(desk.shop.tables[index], rule_set, self.customers[4 * index :], 3)
            for _hand in range(5 - 2 * index):
                played = desk.games.load(game).game
                if not played.then(hand := random_hand(played, self.dice)).state.finished:
                    desk.games.record(game, hand)
        desk.drawer.set_float(30000)
        desk.rentals.start(desk.shop.tables[3], Choice(person=self.customers[-2]))
        seated = desk.tables.get(desk.shop.tables[1]).chairs[0]
        assert seated
        desk.till.sell(seated, desk.shop.items[0])
        desk.tables.toggle_last_call(desk.shop.tables[1], seated)
        self.time = now - timedelta(minutes=8)
        desk.visitors.wait(Choice(person=self.customers[-1]), "yonma-advanced")


def fill_demo(ledger: Ledger, now: datetime, days: int = 21) -> None:
    with ledger.transaction():
        demo = _Demo(ledger, now)
        today = business_day(now - timedelta(minutes=135), demo.desk.shop.day_starts)
        for back in range(days, 0, -1):
            demo.past_day(datetime.combine(today - timedelta(days=back), time(12), JAPAN))
        demo.today(now)
