"""How a whole range plays at one decision: from a chart, from the solver, or by rule."""
