"""TD2: parameters."""
