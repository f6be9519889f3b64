"""The accountant's journal: vouchers as the CSV that 弥生会計, freee or Money Forward imports."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest

from mjcalc.shop.accounting import UNTAXED, Program
from mjcalc.till.vouchers import Posting, Voucher

PROGRAMS: dict[Program, str] = {
    "yayoi": "弥生会計",
    "freee": "freee",
    "moneyforward": "マネーフォワード",
}
_LONGEST_NOTE = 30
Names = Callable[[Posting], tuple[str, str]]
"""A function that gives a posting's account name and tax class."""


def _both_sides(columns: str) -> list[str]:
    return [side + column for side in ("借方", "貸方") for column in columns.split()]


_COLUMNS: dict[Program, list[str]] = {
    "yayoi": [
        *("識別フラグ", "伝票No.", "決算", "日付"),
        *_both_sides("勘定科目 補助科目 部門 税区分 金額 税金額"),
        *("摘要", "番号", "期日", "タイプ", "生成元", "仕訳メモ", "付箋1", "付箋2", "調整"),
    ],
    "freee": [
        *("[表題行]", "日付", "伝票番号", "決算整理仕訳"),
        *_both_sides(
            "勘定科目 科目コード 補助科目 取引先 取引先コード 部門 品目 メモタグ "
            "セグメント1 セグメント2 セグメント3 金額 税区分 税額"
        ),
        "摘要",
    ],
    "moneyforward": [
        *("取引No", "取引日"),
        *_both_sides("勘定科目 補助科目 部門 取引先 税区分 インボイス 金額(円) 税額"),
        *("摘要", "仕訳メモ", "タグ", "MF仕訳タイプ", "決算整理仕訳"),
        *("作成日時", "作成者", "最終更新日時", "最終更新者"),
    ],
}


def _side(side: str, posting: Posting | None, program: Program, names: Names) -> dict[str, object]:
    if posting is None:
        return {f"{side}税区分": UNTAXED, f"{side}金額": 0} if program == "yayoi" else {}
    name, tax = names(posting)
    yen = abs(posting.yen)
    cells = {"勘定科目": name, "税区分": tax, "金額": yen, "金額(円)": yen}
    return {side + column: value for column, value in cells.items()}


def _rows(
    number: int, voucher: Voucher, program: Program, names: Names
) -> Iterator[dict[str, object]]:
    """A voucher's rows, each with the columns of every program.

    A row's note begins with the voucher's title, so it is never taken for a formula.
    """
    debits = [posting for posting in voucher.postings if posting.yen > 0]
    credits = [posting for posting in voucher.postings if posting.yen < 0]
    pairs = list(zip_longest(debits, credits))
    # 弥生 marks a voucher's first, middle and last rows, or its only one.
    flags = [2110, *[2100] * (len(pairs) - 2), 2101] if len(pairs) > 1 else [2000]
    for flag, (debit, credit) in zip(flags, pairs, strict=True):
        note = " ".join([voucher.title, *(each.note for each in (debit, credit) if each)])
        yield {
            **dict.fromkeys(("日付", "取引日"), f"{voucher.day:%Y/%m/%d}"),
            **dict.fromkeys(("伝票番号", "取引No"), number),
            **_side("借方", debit, program, names),
            **_side("貸方", credit, program, names),
            "摘要": re.sub(r'[\s,"]+', " ", note)[:_LONGEST_NOTE].strip(),
            "[表題行]": "[明細行]",
            "識別フラグ": flag,
            "タイプ": 0 if flag == 2000 else 3,
            **{"付箋1": 0, "付箋2": 0, "調整": "no"},
        }


def journal_csv(vouchers: Iterable[Voucher], program: Program, names: Names) -> bytes:
    """The journal as a program's CSV. For 弥生, a character that cp932 lacks becomes a "?"."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS[program], extrasaction="ignore")
    if program != "yayoi":
        writer.writeheader()
    for number, voucher in enumerate(vouchers, 1):
        writer.writerows(_rows(number, voucher, program, names))
    return text.getvalue().encode("cp932" if program == "yayoi" else "utf-8-sig", "replace")
