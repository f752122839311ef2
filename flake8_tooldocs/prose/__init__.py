"""Plain functions on text: sentences, phrase families and secret shapes."""
