"""TD8: tools that could not be analysed."""
