"""TD9: opt-in advice."""
