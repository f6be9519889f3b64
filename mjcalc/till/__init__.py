"""The rules of money, without SQL or a clock: entries in, lines to book out."""
