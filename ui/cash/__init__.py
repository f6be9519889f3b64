"""The daily screen and the cash drawer: the float, counts, hand-overs and closing a day."""
