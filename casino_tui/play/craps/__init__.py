"""Live craps tables. Each step is a function from one save to the next."""
