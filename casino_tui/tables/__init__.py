"""Live tables as pure logic: a table and a command give the next table and what it pays."""
