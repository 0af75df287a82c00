"""Equity, exact edges and strategy simulation."""
