"""Asking a running MCP server for its tools. Nothing here calls one."""
