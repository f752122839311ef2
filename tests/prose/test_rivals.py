"""Which tools a model could take for one another."""

import pytest

from flake8_tooldocs.prose.rivals import Rivals


def rivals_among(tools):
    index = Rivals(tools)
    found = {name: next(index.of(name, text), None) for name, text in tools.items()}
    return {name: rival for name, rival in found.items() if rival}


@pytest.mark.parametrize(
    "one, other",
    [
        ("search_papers", "query_papers"),
        ("findEntries", "list-entries"),
        ("note_get", "note_describe"),
        ("add_note", "append_note"),
        ("get_order", "get_orders"),
        ("get_order", "get_order_details"),
        ("get_order", "get_order_by_number"),
        ("list_orders", "list_open_orders"),
        ("create_label", "batch_create_labels"),
        ("print_label", "print_label_v2"),
    ],
)
def test_names_of_rivals(one, other):
    assert rivals_among({one: "", other: ""}) == {one: other, other: one}


@pytest.mark.parametrize(
    "one, other",
    [
        ("", "_"),
        ("get_order", "get_weather"),
        ("get_order", "list_orders"),
        ("get_job_note", "set_job_note"),
        ("add_job_note", "drop_job_note"),
        ("create_server", "start_server"),
        ("list_teams", "list_team_members"),
        ("get_van_rates", "get_bike_rates"),
        ("get_job", "get_depot_jobs"),
        ("pints_to_litres", "litres_to_pints"),
        ("convert_csv_to_json", "convert_json_to_csv"),
        ("stable_add_note", "stable_add_horses_to_paddock"),
    ],
)
def test_names_of_other_tools(one, other):
    assert rivals_among({one: "", other: ""}) == {}


@pytest.mark.parametrize(
    "summaries, are_rivals",
    [
        (["Search the orders of a customer. It is slow.", "Lists all orders of a customer."], True),
        (["Add a horse to a paddock.", "Add a paddock to a horse."], False),
        (["Get a note.", "Delete a note."], False),
        (["Get a record."] * 3, False),
        (["Deprecated."] * 2, False),
    ],
)
def test_summaries(summaries, are_rivals):
    assert bool(rivals_among(dict(zip("abc", summaries)))) is are_rivals


def test_the_likeliest_is_named_whatever_the_order():
    tools = dict.fromkeys(["list_open_orders", "search_orders", "list_orders"], "")
    assert rivals_among(tools)["list_orders"] == "search_orders"
    assert rivals_among(dict(reversed(tools.items()))) == rivals_among(tools)
