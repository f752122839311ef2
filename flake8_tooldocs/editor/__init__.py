"""The language server. It owns no rule, no fix and no rendering."""
