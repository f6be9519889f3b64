"""No setting is lost, or quietly taken for 0."""

import pytest

from support import act, set_shop, start


@pytest.mark.parametrize(
    ("tab", "field", "words"),
    [
        ("会計・価格", lambda page: page.numbers["tax_rate"], "税率"),
        ("会計・価格", lambda page: next(iter(page.classes.rows.values()))[1], "学生"),
        ("ルールと料金", lambda page: page.offers.rows["sanma-flat30"][2], "30符固定"),
    ],
)
def test_a_figure_that_was_wiped_is_refused(clerk, desk, tab, field, words):
    set_shop(desk, price_classes=[{"name": "学生", "less": 100}])
    before = desk.revision
    clerk.click("管理", "設定", tab)
    clerk.click(field(clerk.window.current.page))
    clerk.keys("Backspace")
    clerk.click("保存")
    assert (words in clerk.window.current.message.text(), desk.revision) == (True, before)


def test_leaving_unsaved_settings_says_that_they_are_not_in_use(clerk):
    clerk.click("管理", "設定", "印刷")
    clerk.pick(clerk.window.current.page.fields["paper"], "58")
    clerk.click("フロア")
    assert "保存していないため、まだ使われません: 印刷" in clerk.text
    clerk.click("管理", "設定", "保存", "管理", "ルール", "フロア")
    assert "保存していない" not in clerk.text


@pytest.mark.parametrize("screen", ["設定", "ルール"])
def test_closing_the_window_asks_about_unsaved_work(clerk, screen):
    clerk.manage(screen)
    current = clerk.window.current
    clerk.type("新しい名前", getattr(current, "page", current).name)
    for answer, stays in ("キャンセル", True), ("保存せずに終了", False):
        clerk.close_window()
        clerk.click(answer)
        assert clerk.window.isVisible() == stays


def test_with_all_saved_the_window_closes_at_once(clerk):
    clerk.click("管理", "設定", "管理", "ルール")
    clerk.type("新しい名前", clerk.window.current.name)
    clerk.click("保存")
    clerk.close_window()
    assert not clerk.window.isVisible()


def test_a_game_without_a_fee_says_so(clerk, desk):
    act(desk, "setup", rule_sets=[{"profile": "m-league"}])
    start(desk, "ABCD", "m-league")
    clerk.open_table("1卓")
    assert "料金未設定" in clerk.text
