"""The options, `[tool.tooldocs]` and noqa comments."""
