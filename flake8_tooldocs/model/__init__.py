"""What a model is told about a tool, whichever framework or file it came from."""
