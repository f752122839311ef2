"""Safe edits to a file, and noqa comments for what is left."""
