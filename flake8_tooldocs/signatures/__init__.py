"""From function and type values to parameters and schemas."""
