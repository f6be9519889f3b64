"""Consumption tax. Every price includes it."""


def tax_within(yen: int, rate: int) -> int:
    """The fraction is dropped. A refund mirrors its sale."""
    tax = abs(yen) * rate // (100 + rate)
    return tax if yen >= 0 else -tax
