"""Docstring sections and entries, and the only use of the parsing libraries."""
