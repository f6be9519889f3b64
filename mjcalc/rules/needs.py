"""The conditions on other settings under which a setting has an effect."""

from collections.abc import Callable
from typing import Any, NamedTuple


class Need(NamedTuple):
    """A test that the value of the setting `key` must pass."""

    key: str
    holds: Callable[[Any], object]
    overridden_by: str | None = None
    """The key of a setting that takes the place of `key` once it is given."""


def is_on(key: str) -> Need:
    """A need for any value but false, zero, empty, "off" or "never"."""
    return Need(key, lambda value: value and value not in ("off", "never"))


def is_off(key: str) -> Need:
    """A need for a value that is false, zero or empty."""
    return Need(key, lambda value: not value)


def is_set(key: str) -> Need:
    return Need(key, lambda value: value is not None)


def is_unset(key: str) -> Need:
    return Need(key, lambda value: value is None)


def is_one_of(key: str, *values: object) -> Need:
    return Need(key, values.__contains__)
