"""Finding the declarations in a file, and the adapters that may read each."""
