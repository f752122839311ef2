"""Check what a language model is told about your tools."""

__version__ = "0.1.0"
