"""A casino for the terminal. `casino_tui.api` is public; every other module is internal."""
