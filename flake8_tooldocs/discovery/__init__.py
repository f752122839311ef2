"""What the interpreter meets of tools as it follows a project, and where it starts from."""
