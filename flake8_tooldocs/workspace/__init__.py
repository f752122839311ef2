"""The project around a file, as text: its root, its files, their imports and its SDK versions."""
