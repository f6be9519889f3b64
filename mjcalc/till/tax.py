"""Consumption tax. Every price includes it."""


def tax_within(yen: int, rate: int) -> int:
    """Returns the tax included in a price, rounded towards zero so that a refund mirrors a sale."""
    tax = abs(yen) * rate // (100 + rate)
    return tax if yen >= 0 else -tax
