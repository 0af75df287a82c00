"""Advice at the table and review afterwards."""
