from anthropic import beta_tool


@beta_tool
def find_order(order_id: str) -> str:
    """Find an order.

    Args:
        order: Number on the receipt.

    Never call it for a guest.
    """
