"""From han and fu to what each payer owes."""
