"""Everything that changes the books, by subject. docs/actions.md describes each."""
