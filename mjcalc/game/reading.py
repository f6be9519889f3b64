"""Reading records from one JSON document or from JSON Lines, without loading a long file whole."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO, Any

from mjcalc.i18n import _
from mjcalc.refusal import Refusal
from mjcalc.validation import read_decimal

MAX_RECORD_BYTES = 4 * 1024 * 1024
MAX_NESTING = 20
_NESTING = frozenset({dict, list})


@dataclass(frozen=True)
class Entry:
    """One record as it was read, or the reason why it could not be read."""

    line: int
    value: Any = None
    fault: Refusal | None = None

    @property
    def place(self) -> str:
        return _("line {number}").format(number=self.line)

    def data(self) -> Any:
        """The record's value. A record that could not be read raises its refusal."""
        if self.fault:
            raise self.fault
        return self.value


def read_entries(source: IO[bytes]) -> Iterator[Entry]:
    lines = _lines(source)
    head = list(islice((line for line in lines if line[1].strip()), 2))
    if not head:
        return
    if _is_json_lines([text for _number, text in head]):
        for number, text in chain(head, lines):
            if text.strip():
                yield from _entries(number, text.rstrip())
        return
    document = bytearray()
    last = head[0][0]
    for number, text in chain(head, lines):
        document += b"\n" * (number - last) + text.rstrip(b"\r\n")
        last = number
        if len(document) > MAX_RECORD_BYTES:
            break
    yield from _entries(head[0][0], bytes(document))


def _lines(source: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """The file's numbered lines, up to and including the first that is too long."""
    for number, line in enumerate(iter(lambda: source.readline(MAX_RECORD_BYTES + 1), b""), 1):
        yield number, line
        if len(line) > MAX_RECORD_BYTES:
            return  # its end may be gigabytes away


def _is_json_lines(head: list[bytes]) -> bool:
    """Whether a file is JSON Lines: its first line is whole JSON, or else its second an object."""
    first, second = (_entries(0, text) for text in (head[0], head[-1]))
    if next(first, Entry(0)).fault is None:
        return True
    opens_a_list = head[0].strip().endswith(b"[")
    return not opens_a_list and isinstance(next(second, Entry(0)).value, dict)


def _entries(line: int, text: bytes) -> Iterator[Entry]:
    try:
        value = _decode(line, text)
    except Refusal as refusal:
        yield Entry(line, fault=refusal)
    else:
        yield from (Entry(line, item) for item in (value if isinstance(value, list) else [value]))


def _decode(line: int, text: bytes) -> Any:
    if len(text) > MAX_RECORD_BYTES:
        raise Refusal(
            "One record is larger than {limit:,} bytes. For many games, use one line each.",
            limit=MAX_RECORD_BYTES,
        )
    try:
        value = json.loads(
            text.decode("utf-8-sig"), object_pairs_hook=_unique_keys, parse_float=read_decimal
        )
    except UnicodeDecodeError:
        raise Refusal("This is not UTF-8 text. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise Refusal(
            "This is not valid JSON at line {line}, column {column}: {error}",
            line=line + error.lineno - 1,
            column=error.colno,
            error=error.msg,
        ) from None
    except ValueError:
        raise Refusal("A number has too many digits.") from None
    except RecursionError:
        raise _too_deep() from None
    _check_nesting(value)
    return value


def _too_deep() -> Refusal:
    return Refusal("This is nested more than {limit} levels deep.", limit=MAX_NESTING)


def _check_nesting(value: Any) -> None:
    level = [value] if type(value) in _NESTING else []
    for _depth in range(MAX_NESTING - 1):
        level = [
            child
            for item in level
            for child in (item.values() if type(item) is dict else item)
            if type(child) in _NESTING
        ]
        if not level:
            return
    if any(level):
        raise _too_deep()


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for key, _value in pairs:
            if key in seen:
                raise Refusal("The key {key} appears twice.", key=key[:60])
            seen.add(key)
    return found
