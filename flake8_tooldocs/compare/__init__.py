"""What changed for the model between two states of some tools."""
