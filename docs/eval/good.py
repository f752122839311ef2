from anthropic import beta_tool


@beta_tool
def find_parcel(code: str) -> str:
    """Tell where a parcel is, and whether it was delivered.

    Use it when the customer gives a code that starts with PX. Do not use it for a code that
    starts with RL; use find_letter instead.

    Args:
        code: The code on the receipt, such as PX-100.
    """


@beta_tool
def find_letter(code: str) -> str:
    """Tell where a registered letter is, and whether it was delivered.

    Use it when the customer gives a code that starts with RL. Do not use it for ordinary letters
    and postcards, which have no code and cannot be traced.

    Args:
        code: The code on the receipt, such as RL-100.
    """


@beta_tool
def quote_postage(grams: int, country: str) -> str:
    """Give the price of sending an item.

    Use it when the customer asks what postage costs. Do not use it for items already sent.

    Args:
        grams: The item's weight in grams.
        country: The destination as a two-letter code, such as DE for Germany.
    """
