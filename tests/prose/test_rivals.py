"""Which tools a model could take for one another."""

import pytest

from flake8_tooldocs.prose import rivals
from flake8_tooldocs.prose.rivals import find_rivals


@pytest.mark.parametrize(
    "tools",
    [
        {"get_order": "Get an order.", "get_orders": "Get the list of orders."},
        {"findEntries": "Find diary entries by day.", "list-entry": "Lists a day's diary entry."},
        {"add_note": "Add a note to a job.", "append_note": "Append a note to a job."},
        {"order_status": "The status of an order.", "get_order_status": ""},
        {"get_job": "Get a job. It has parts, hours and a price.", "get_jobs": "Get jobs. Slow."},
    ],
)
def test_rivals_name_each_other(tools):
    one, other = tools
    assert find_rivals(tools) == {one: other, other: one}


@pytest.mark.parametrize(
    "tools",
    [
        {},
        {"get_order": "Get an order."},
        {"": "", "_": "..."},
        {"get_order": "Get an order.", "get_weather": "Get the weather."},
        {"get_job_note": "Get a repair job's note.", "set_job_note": "Set a repair job's note."},
        {"add_job_note": "Add a repair job's note.", "drop_job_note": "Drop a repair job's note."},
        {"job_note": "Gets a repair job's note.", "note_job": "Writes a repair job's note."},
    ],
)
def test_no_rivals(tools):
    assert find_rivals(tools) == {}


def test_the_likeliest_is_named_whatever_the_order():
    tools = {
        "list_open_orders": "List the open orders.",
        "list_order_lines": "List the lines of open orders by price.",
        "list_orders": "List orders.",
    }
    assert find_rivals(tools)["list_open_orders"] == "list_orders"
    assert find_rivals(dict(reversed(tools.items()))) == find_rivals(tools)


def test_words_that_all_tools_have_make_no_rivals():
    nouns = "bikes parts jobs staff bills vans shops tyres bells locks lamps racks".split()
    assert find_rivals({f"acme_list_{noun}": f"List Acme's {noun}." for noun in nouns}) == {}


def test_comparisons_are_bounded_and_still_find_a_pair(monkeypatch):
    compared, share = [], rivals._share
    monkeypatch.setattr(rivals, "_share", lambda *both: compared.append(1) or share(*both))
    tools = {f"get_item{number}": "Get an item from the shop." for number in range(1000)}
    found = find_rivals({"a_zebra": "Count zebras.", **tools, "zebras": "Count the zebras."})
    assert found["a_zebra"] == "zebras"
    assert len(compared) < 100 * len(tools)
