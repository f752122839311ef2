"""Finding tools, running the rules, and containing failures."""
