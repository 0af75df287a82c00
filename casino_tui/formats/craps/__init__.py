"""The words of the craps table: the typed bet line, and scripts of it."""
