"""The project as text: its files, git revisions, imports and SDK versions."""
