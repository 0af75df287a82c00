"""Every margin that the casino shows is a 95% one."""

Z95 = 1.96
"""Standard errors, either side of the mean."""
