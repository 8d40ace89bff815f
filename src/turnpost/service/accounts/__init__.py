"""People: their names, addresses and ways of proving who they are."""
