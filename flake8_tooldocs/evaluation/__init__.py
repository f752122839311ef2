"""What `tooldocs eval` does: put questions to a model, and judge which tools it calls."""
