from anthropic import beta_tool


@beta_tool
def find_parcel(code: str) -> str:
    """Find a parcel."""


@beta_tool
def find_letter(code: str) -> str:
    """Find a letter."""


@beta_tool
def quote_postage(grams: int, country: str) -> str:
    """Get the price."""
