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
        ("get_chats", "list_all_chats"),
        ("read_note", "view_note"),
        ("web_search", "search_web"),
        ("get_order", "get_order_details"),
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
        ("get_order", "get_orders"),
        ("get_chats", "get_common_chats"),
        ("get_order", "get_order_by_number"),
        ("send_message", "send_audio_message"),
        ("create_label", "batch_create_labels"),
        ("read_file", "get_file_info"),
        ("read_files", "list_files"),
        ("find_notebook", "read_notebook"),
        ("list_metrics", "query_metrics"),
        ("notebook_list", "notebook_query"),
        ("notebook_get", "notebook_query"),
        ("add_user_to_team", "add_team_to_user"),
        ("get_job_note", "set_job_note"),
        ("add_job_note", "drop_job_note"),
        ("create_server", "start_server"),
        ("basket_create", "basket_add"),
        ("guides_get", "guides_list"),
        ("ticket_get", "ticket_get_all"),
        ("delete_history", "delete_all_history"),
        ("get_zone_dns", "list_zone_dns"),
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
        (["Fetches a note.", "Read the note."], True),
        (["List files.", "Read files."], False),
        (["Get a note.", "Delete a note."], False),
        (["Get a record."] * 3, False),
        (["Deprecated."] * 2, False),
    ],
)
def test_summaries(summaries, are_rivals):
    assert bool(rivals_among(dict(zip("abc", summaries)))) is are_rivals


@pytest.mark.parametrize("other, are_rivals", [("mill_get_crew", False), ("farm_get_crew", True)])
def test_a_product_in_the_name_tells_one_summary_apart(other, are_rivals):
    tools = dict.fromkeys(["farm_get_hands", other], "Get the workers.")
    assert bool(rivals_among(tools)) is are_rivals


def test_the_likeliest_is_named_whatever_the_order():
    tools = dict.fromkeys(["list_orders_info", "search_orders", "list_orders"], "")
    assert rivals_among(tools)["list_orders"] == "search_orders"
    assert rivals_among(dict(reversed(tools.items()))) == rivals_among(tools)
