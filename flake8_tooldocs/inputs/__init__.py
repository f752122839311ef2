"""Inputs other than Python files."""
