"""Small programs of our own, each with an expression whose value Python tells."""
