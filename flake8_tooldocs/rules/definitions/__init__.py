"""TD5: definitions that get refused."""
