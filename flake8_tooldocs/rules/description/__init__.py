"""TD1: the description."""
