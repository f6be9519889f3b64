"""The rules of money, without SQL or a clock: booked entries go in, and lines to book come out."""
