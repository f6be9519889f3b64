"""The first start's four steps. The driver holds each of them to 1000×500."""

import hands
import pytest

from books import PIN
from driver import Clerk
from mjcalc.desk.desk import open_desk
from mjcalc.i18n import _, set_language
from mjcalc.ui import theme
from mjcalc.ui.management.first_start.dialog import FirstStart
from support import act, faults

SMALLEST = (1000, 500)


@pytest.fixture
def new(tmp_path, clock):
    with open_desk(tmp_path / "new.sqlite", clock, create=True) as desk:
        yield desk


@pytest.fixture
def begin(new, clock, qtbot):
    def begun():
        theme.fit_to(theme.SMALLEST_WINDOW)
        first = FirstStart(new)
        qtbot.addWidget(first)
        first.resize(*SMALLEST)
        first.show()
        owner = Clerk(first, clock, qtbot)
        owner.settle_down()
        return owner, first

    return begun


@pytest.mark.parametrize("language", ["ja", "en"])
def test_each_step_fits_and_every_default_makes_a_shop(begin, new, language):
    set_language(language)
    owner, first = begin()
    for number in range(1, 5):
        owner.shot(f"first-start-{number}-{language}")
        assert f"{number} / 4" in owner.text and first.size().toTuple() == SMALLEST
        assert not new.management.is_set_up
        if number == 4:
            owner.click(first.steps[3].alone)
        owner.keys("Return")
    shop = new.shop
    assert (first.result(), first.recovery_code, new.state.has_pin) == (1, "", False)
    assert (shop.name, shop.language, len(shop.tables)) == (_("Mahjong parlor"), language, 4)
    assert (shop.entry, shop.collect, new.customers.staff()) == ("scores", "after", [])
    assert not any((shop.tenders, shop.items, shop.rental_plans, shop.printing.slip_on_settle))
    assert not (shop.second_backup_folder or shop.report_folder)
    assert (list(new.management.rule_sets()), faults(new)) == (["sanma-flat30"], [])


def test_every_answer_reaches_the_shop(begin, new, tmp_path):
    owner, first = begin()
    shop, routine, sales, safety = first.steps
    owner.type("雀荘みどり")
    owner.click(shop.tables, "6", shop.prints)
    _rules, _ticked, game_fee, top_fee = shop.offers.rows["sanma-flat30"]
    owner.click(game_fee, *"450", top_fee, *"150", shop.offers.rows["sanma-kitanuki"][1], "進む")

    owner.click("着順のみ", "お帰りのとき")
    owner.type("山口", routine.staff[0])
    owner.type(" 木村 ", routine.staff[4])
    owner.click("進む", *sales.tenders.values())
    owner.type("商品券", sales.other_tender)
    owner.click(sales.hourly, *"1200", sales.students, *"100", "＋ 行を追加")
    lines = list(sales.items.rows.values())
    for (name, yen), typed in zip(lines[::4], [("ビール", "500"), ("お茶", "0")], strict=True):
        owner.type(typed[0], name)
        owner.click(yen, *typed[1])
    owner.shot("first-start-sales")
    owner.click("進む", *PIN, "次へ", *PIN)
    for field, name in (safety.second, "stick"), (safety.reports, "home"):
        (tmp_path / name).mkdir()
        owner.click(field.choose)
        owner.name_file(tmp_path / name)
    assert first.size().toTuple() == SMALLEST
    owner.click("この内容で始める")

    made, rule_sets = new.shop, new.management.rule_sets()
    fees = rule_sets["sanma-flat30"].fees
    assert (made.name, len(made.tables), made.printing.slip_on_settle) == ("雀荘みどり", 6, True)
    assert set(rule_sets) == {"sanma-flat30", "sanma-kitanuki"}
    assert (fees.game_fee, fees.top_fee) == (450, 150)
    assert (made.entry, made.collect) == ("places", "checkout")
    assert {each.name for each in new.customers.staff()} == {"山口", "木村"}
    assert made.tenders == ("PayPay", "カード", "交通系IC", "商品券")
    assert [(item.name, item.yen) for item in made.items] == [("ビール", 500), ("お茶", 0)]
    assert [plan.hourly for plan in made.rental_plans] == [1200]
    assert [(each.name, each.less) for each in made.price_classes] == [("学生", 100)]
    assert made.second_backup_folder == str(tmp_path / "stick")
    assert made.report_folder == str(tmp_path / "home")
    assert len(first.recovery_code) == 12 and new.state.has_pin and act(new, "rebuild", pin=PIN)


@pytest.mark.parametrize(
    ("taps", "booked"),
    [
        (("1局ずつ", "ゲームの前"), ("hands", "before")),
        (("着順のみ", "終局時の点数", "ゲームの前", "ゲームのあと"), ("scores", "after")),
    ],
)
def test_going_back_keeps_the_answers(begin, new, taps, booked):
    owner, _first = begin()
    owner.type("雀荘みどり")
    assert not owner.offers("戻る")
    owner.click("進む", *taps, "進む", "戻る", "戻る")
    assert "1 / 4" in owner.text
    owner.finish_first_start()
    assert (new.shop.name, new.shop.entry, new.shop.collect) == ("雀荘みどり", *booked)


def no_rules(owner, step):
    owner.click(step.offers.rows["sanma-flat30"][1])


def no_tables(owner, step):
    owner.click(step.tables, "0")


def a_long_name(owner, step):
    step.staff[0].insert("名" * 500)


def no_price(owner, step):
    owner.type("ビール", next(iter(step.items.rows.values()))[0])


def a_tender_twice(owner, step):
    owner.click(step.tenders["PayPay"])
    owner.type("PayPay", step.other_tender)


def no_pin(owner, step):
    pass


def pins_that_differ(owner, step):
    owner.click(*PIN, "次へ", *"1357")


def no_such_folder(owner, step):
    owner.click(step.alone)
    owner.type("どこか", step.second.field)


@pytest.mark.parametrize(
    ("number", "mistake", "cause"),
    [
        (1, no_rules, "ルール"),
        (1, no_tables, "卓"),
        (2, a_long_name, "文字"),
        (3, no_price, "ビール"),
        (3, a_tender_twice, "PayPay"),
        (4, no_pin, "暗証番号"),
        (4, pins_that_differ, "一致しません"),
        (4, no_such_folder, "どこか"),
    ],
)
def test_a_mistake_is_refused_on_its_own_step(begin, new, number, mistake, cause):
    owner, first = begin()
    owner.click(*["進む"] * (number - 1))
    mistake(owner, first.steps[number - 1])
    owner.click("進む" if number < 4 else "この内容で始める")
    assert cause in first.error.text() and f"{number} / 4" in owner.text
    assert first.size().toTuple() == SMALLEST and not new.management.is_set_up


def test_the_keys_show_only_while_alt_is_held(begin):
    owner, _first = begin()
    with hands.holding_alt(owner.window):
        assert theme.shows_keys
    assert not theme.shows_keys


def test_an_unusual_fee_is_questioned_before_the_shop_is_made(begin, new):
    owner, first = begin()
    owner.click(first.steps[0].offers.rows["sanma-flat30"][2], *"4000")
    owner.finish_first_start()
    assert "¥4,000" in owner.text
    owner.click("閉じる")
    assert not new.management.is_set_up
    owner.click("この内容で始める", "間違いないので続ける")
    assert new.management.rule_sets()["sanma-flat30"].fees.game_fee == 4000
