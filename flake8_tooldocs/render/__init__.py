"""What the commands print: for a terminal, in Markdown, and for other programs."""
