"""TD4: choosing the tool."""
