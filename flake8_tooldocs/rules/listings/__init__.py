"""TD6: STATEK."""
