"""The arithmetic of a win: from han and fu to what each payer owes."""
