"""Tools to and from JSON."""
