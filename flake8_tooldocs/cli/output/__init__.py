"""What `tooldocs check` prints."""
