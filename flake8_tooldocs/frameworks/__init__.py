"""One module per framework. Each is imported when a project first names it; see `index.py`."""
