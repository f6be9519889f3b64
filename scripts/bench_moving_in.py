"""Time the import of made-up customer lists and results, to see that cost follows the rows."""

import argparse
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench_ledger import cost_of


def customers(rows: int) -> Iterator[str]:
    yield "会員番号,氏名,電話番号,生年月日,回数券残"
    for row in range(rows):
        yield f"{row + 1},架空 客{row},000-{row:08},1980/4/{row % 28 + 1},{row % 10 // 9 * 5}"


def results(rows: int) -> Iterator[str]:
    dice = Random(0)
    yield "日付," + ",".join(f"名前{seat},点数{seat}" for seat in range(1, 5))
    for row in range(rows):
        scores = [100 * dice.randrange(100, 350) for _seat in range(3)]
        seats = zip(dice.sample(range(2000), 4), (*scores, 100_000 - sum(scores)), strict=True)
        day = date(2016, 1, 1) + timedelta(days=row // 40)
        yield f"{day}," + ",".join(f"架空 客{person},{score}" for person, score in seats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, nargs="+", default=[25_000, 50_000, 100_000])
    for rows in parser.parse_args().rows:
        for lines, options in ((customers, ()), (results, ("--profile", "m-league"))):
            with TemporaryDirectory() as folder:
                (file := Path(folder, "in.csv")).write_text("\n".join(lines(rows)), "utf-8")
                command = f"import-{lines.__name__}"
                cost = cost_of(command, file, *options, "--db", Path(folder, "db"))
                print(f"{command:18}{rows:8,} rows {cost.seconds:7.1f} s {cost.megabytes:6.0f} MB")


if __name__ == "__main__":
    main()
