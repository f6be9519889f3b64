from mjcalc.ui.upkeep.notices import UpgradeNotice
from mjcalc.ui.widgets.day_field import DayField
from support import settled


def test_a_tax_change_is_planned_listed_and_called_off(clerk, desk):
    clerk.click("管理", "設定", "会計・価格")
    page = clerk.window.current.page
    clerk.type("1", page.numbers["reduced_tax_rate"])
    clerk.click("この日から…")
    clerk.type("2027/4/1", clerk.visible(DayField)[0])
    clerk.shot("plan-from")
    clerk.click("変更を予定する")
    assert "2027/04/01 00:00から 軽減税率 8% → 1%" in clerk.text
    assert (desk.shop.reduced_tax_rate, clerk.window.current.unsaved()) == (8, [])
    clerk.shot("planned")
    clerk.click("取り消す…", "予定を取り消す")
    assert "軽減税率 8% → 1%" not in clerk.text and desk.management.planned() == []


def test_a_planned_fee_begins_with_the_next_business_day(clerk, desk, clock):
    clerk.click("管理", "設定", "ルールと料金")
    clerk.type("450", clerk.window.current.page.offers.rows["sanma-flat30"][2])
    clerk.click("この日から…", "変更を予定する")
    assert "2026/12/25 06:00から" in clerk.text
    clock.advance(hours=10)
    assert desk.management.rule_sets()["sanma-flat30"].fees.game_fee == 450


def test_a_damaged_list_is_rebuilt_from_the_findings(clerk, desk):
    settled(desk)
    with desk.ledger.transaction():
        desk.ledger.write("DELETE FROM result")
    clerk.click("管理", "設定", "バックアップ", "台帳を検査")
    clerk.wait()
    clerk.click("結果を見る", "一覧を作り直す")
    clerk.wait()
    assert not clerk.window.check.has_faults


def test_the_notice_of_an_upgrade_shows_until_it_ends(qtbot):
    qtbot.addWidget(notice := UpgradeNotice())
    notice.show_percent(40)
    assert (notice.isVisible(), notice.bar.value()) == (True, 40)
    notice.show_percent(100)
    assert not notice.isVisible()
