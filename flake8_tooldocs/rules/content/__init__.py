"""TD3: what does not belong in a prompt."""
