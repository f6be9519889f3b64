"""An owner sets up a pass and a stamp card, and a clerk sees them work without a further tap."""

from books import look, words
from support import act, faults, set_shop, start


def test_from_the_settings_to_the_slip(clerk, desk):
    set_shop(desk, entry="places")
    clerk.click("管理", "設定", "会計・価格", "＋ 打ち放題", "＋ 特典")
    page = clerk.window.current.page
    (name, yen, end, _rules), (card, kind, games) = (
        next(iter(editor.rows.values())) for editor in (page.passes, page.offers)
    )
    clerk.type("夜パック", name)
    clerk.type("スタンプ", card)
    clerk.pick(end, "23:00まで")
    clerk.pick(kind, "スタンプ")
    for field, typed, missing in ((yen, "1500", "夜パック"), (games, "3", "スタンプ")):
        clerk.click("保存")
        assert missing in clerk.window.current.message.text()
        clerk.type(typed, field)
    clerk.click("保存")
    clerk.shot("passes-and-offers")
    assert (desk.shop.items[0].pass_.until, desk.shop.offers[0].stamps) == ("23:00", 3)

    act(desk, "sell", person="A", item="夜パック", paid="cash")
    start(desk)
    clerk.click("フロア")
    assert "夜パック 23:00まで" in clerk.text
    clerk.shot("floor-with-a-pass")
    clerk.click("1卓 結果を入力", "B", "A")
    assert "あと2本で1本無料" in clerk.text
    clerk.shot("settlement-with-a-pass")
    game = clerk.view.stored.id
    clerk.click("精算して、次のゲーム")
    assert look(desk, "tenders") == {"cash": 2500}
    assert "B あと2本で1本無料" in words(desk.papers.slip(game))
    assert faults(desk) == []
