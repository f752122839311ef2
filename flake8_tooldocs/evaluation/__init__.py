"""What `eval` and `improve` do: put questions to a model, and judge which tools it calls."""
