"""A live poker table."""
