"""Parsing, and where nodes and literals stand in a file."""
