"""Every phrasing here is invented, and is tried after the same opening sentence."""

import pytest

from flake8_tooldocs.prose.when_not import find_when_not, forbids_this_tool, table

SIBLINGS = {"get_parcel", "peek", "digest", "refund-desk", "list_depots", "job_status"}
PARAMETERS = {"parcel_id", "mode", "force", "parent_ref", "query", "deep_check", "skip"}


def guidance_in(text, **names):
    return next((each.family for each in find_when_not(text, **names) if each.names_a_case), None)


def family_of(phrasing):
    return guidance_in(
        f"Look up one parcel.\n\n{phrasing}",
        name="get_parcel",
        siblings=SIBLINGS,
        parameters=PARAMETERS,
    )


def lines(text):
    """Return one phrasing per line, where " // " stands for a line break."""
    return [line.replace(" // ", "\n") for line in text.strip().splitlines()]


SITUATIONS = lines("""
For pallets, use get_pallet.
For pallets use `get_pallet`.
To reroute a parcel call reroute_parcel instead.
Use get_label when you need the barcode image.
Use get_label if the customer wants a printout.
Use reroute_parcel to change the address.
Use search_parcels to find parcels by recipient.
If you only need the headers, call peek.
If the user wants a refund, refund-desk is the tool to call.
When the question is about customs, reach for customs_lookup.
Need the whole history? Try get_history.
Looking for letters? See find_letter.
For anything older than a year, go to the archive tool.
For several parcels at once there is get_parcels.
For bulk lookups, see getParcels.
For pallets, use GetPallet instead.
For freight, use freight-desk.
For freight, use freight.lookup instead.
To search file contents, use Grep.
Use grep instead.
Several parcels: use get_parcels.
Pallets → get_pallet
For simple sums, answer directly.
If the user already gave the status, just answer from the conversation.
Ask the depot manager instead.
Call get_parcels instead of looping over this.
In case of damage claims, use open_claim.
Customers who want a refund should be sent to refund-desk.
Otherwise use get_pallet.
With more than ten parcels, use get_parcels.
If you want every parcel, you want list_parcels.
For invoices, please use the billing dashboard.
To list the parcels of one depot, use list_depot_parcels.
See get_history for past movements.
(For letters, use find_letter.)
Use **get_pallet** for pallets.
Use get_pallet() for pallets.
If you don't need the route, use peek.
Use this for domestic parcels and get_export for foreign ones.
Use this tool for parcels; use a different tool for letters.
Alternatively, call get_pallet.
If you already have the label, use read_label directly.
To delete it for good, use purge_parcel.
""")
PREFERENCES = lines("""
For a single field, prefer get_field (cheaper).
Consider get_parcels for long lists.
Consider using get_parcels when there are many.
Prefer peek over this tool.
peek is cheaper if the headers are enough.
get_parcels is a better choice for batches.
Batches are better served by get_parcels.
You are usually better off with peek.
It is faster to call peek when only the weight matters.
For most questions, digest works better.
Slower than peek, so keep it for disputes.
We recommend get_parcels for more than five.
Prefer the dedicated customs tools where they apply.
get_parcels should be preferred for batches.
Try peek first; it is much cheaper.
Favour digest unless every scan matters.
""")
HEADINGS = lines("""
DO NOT USE THIS TOOL FOR: // - refunds, which is refund-desk
Do not use for: // - letters
When NOT to use: // - letters
## When not to use this tool // - letters
**When not to use** // - letters
When not to use // --------------- // Letters.
Don't use when: // * the parcel is abroad
Not for: letters, pallets.
Avoid when: the depot is closed.
Out of scope: // - letters
NOT SUITABLE FOR: // 1. letters
❌ Don't use for: // - letters
When to avoid this tool: // - letters
WHEN NOT TO CALL: letters
When you should not use this: // - letters
Use something else for: // - letters
Args: //     parcel_id: The id. // Notes: //     Never call this for letters.
<when_not_to_use> // Letters // </when_not_to_use>
""")
PROHIBITIONS = lines("""
Do not use it for depot totals.
Don’t call this in a loop.
Must not be called on drafts.
This tool should never be used to track letters.
Never invoke get_parcel for returned goods.
You should not use this when the depot is closed.
Avoid using this for bulk exports.
Avoid for bulk exports.
Avoid calling it more than once a minute.
Not to be used for letters.
It isn't meant for letters.
This is not intended for legal disputes.
Not suitable for live tracking.
This is not the right tool for refunds.
It is the wrong tool for refunds.
Please refrain from calling this during stocktaking.
Do not rely on this for customs values.
Never track letters with this tool.
Do not use unless the customer asks.
Use it for parcels, not for letters.
Use this for parcels, not letters.
Not a substitute for a signed receipt.
Overkill for a simple weight check.
If the parcel is delivered, do not call this.
Deprecated: use fetch_parcel.
Deprecated in favour of fetch_parcel.
Do NOT use this just to check that a parcel exists.
Shouldn't be used with test accounts.
Do not use cat to read labels; call read_label.
Calling this for letters is a mistake.
Using it for bulk exports is discouraged.
""")
LIMITS = lines("""
Cannot open pallets - use get_pallet.
NOT for renaming; see rename_parcel.
Returns the whole record — use peek for the headers.
Domestic only; for exports call get_export.
Does not cover letters (use find_letter).
Does not cover letters (see find_letter).
It won't show prices. Use get_price for that.
This does not cancel anything: cancel_parcel does.
No history here -- that's get_history.
Doesn't list depots; list_depots does that.
Letters are not supported, try find_letter.
Read-only. To make changes, use update_parcel.
Only one parcel at a time, so use get_parcels for more.
Does not return names; use get_recipient for names.
""")
EXCLUSIVE = lines("""
Use only when the customer gives a tracking number.
Only use this tool if peek was not enough.
Only call this after the label is printed.
Use only after the parcel has been scanned.
Call it only once the user has confirmed.
Use this tool ONLY for lost parcels.
For real disputes only.
Use for lost parcels only.
Only for parcels that left the depot.
Should only be used when the scan is missing.
This tool is intended only for disputes.
Reserved for escalations.
Reserve this for escalations.
A last resort when nothing else finds the parcel.
Use sparingly.
Use this unless the parcel is abroad.
Expensive, so only call this when you need every scan.
To be used exclusively for audits.
Use this when, and only when, the customer asks.
Use when no other tool fits.
Limit its use to disputes.
""")
SKIPS = lines("""
Skip if the search already gave the status.
Skip this when the user only says hello.
SKIP: small talk.
Skip parcels you have already looked up.
You can skip this tool for local deliveries.
Letters don't belong here.
No need to call this if you have the label.
There is no need to use it for local parcels.
Not needed when the status is known.
You don't need this for local parcels.
Unnecessary if the order page shows the status.
Don't bother with this for same-day orders.
General questions can be answered without this tool.
Leave it alone when the parcel is on hold.
""")
FALLBACKS = lines("""
When the cache misses, switch to live_lookup.
If this fails, fall back to scan_depots.
If nothing is found, try search_parcels.
On a timeout use peek.
Should the lookup fail, use scan_depots.
If it returns nothing, try search_parcels next.
""")
SCOPES = lines("""
Related tools: peek for headers; digest for a summary.
Related tools: // - peek: headers only // - digest: a summary
See also: get_history for past movements.
Other tools: // - get_pallet — pallets
Questions about tax belong to the ledger tool.
Refunds are handled by refund-desk.
Refunds go through refund-desk.
refund-desk handles refunds.
Pallets are get_pallet's job.
Pallets have their own tool.
Letters are covered by a separate tool.
Bulk exports belong in the admin console.
This reads one parcel, whereas list_parcels is for browsing.
Leave refunds to refund-desk.
""")
ASSORTED = lines("""
    If the label is torn, use :func:`get_parcel` with the number instead.
For a whole depot's load rather than one box use list_parcels.
Edit addresses on the account page, not here.
Pallets and letters have their own lookup tools.
For a nightly report, schedule an export job instead.
Heavy files are refused; for those, upload through the web portal.
get_pallet / get_crate are preferred for freight.
Whole depot: list_parcels.
Most loads are pallets -> use get_pallet.
Covers parcels, not pallets (get_pallet).
Not to be confused with get_pallet.
Every scan is listed; peek for the newest.
This only covers domestic parcels. International ones need get_export.
If what you have is a pallet number, this is not the tool you want.
Anything involving money should go to the billing tools.
When the customer is asking about opening hours rather than a parcel, use depot_hours.
Don't reach for this when a quick peek would do.
It makes no sense to call this before the label exists.
For one-off checks the lighter peek tool is enough.
Searching by name? That's search_parcels.
Not the tool for complaints.
Reach for get_history when the user wants a timeline.
To see every parcel, not just one, call list_parcels.
Hold off on calling this until the user has confirmed.
Wait until the label is printed before calling this.
This tool is for lookups only.
This is only for parcels in transit.
Call this only as a fallback.
Users asking about refunds should be directed to refund-desk.
Bulk jobs should use get_parcels.
Large exports will time out here; export_parcels streams them.
If the parcel has been delivered there is nothing to look up, so don't call it.
Never use for personal mail.
NEVER use this tool to guess an address.
Under no circumstances use this for medical samples.
Do not, under any circumstances, call this on test data.
This tool can't be used on archived parcels.
If all you need is the weight, get_weight is the cheaper option.
For customs forms, refer to the `customs` tool.
Where possible, use peek.
Use the search tool for fuzzy matches.
Use mcp__depot__list_all for an overview.
To create a parcel rather than read one, see create_parcel.
⚠️ Not for returns!
Note: for letters you should use find_letter.
Tip: use list_parcels if you don't have a specific parcel in mind.
Best avoided when the depot is offline.
Does not apply to letters; those go to find_letter.
Inappropriate for legal evidence.
Use it only if peek came back empty.
Stick to peek for routine checks.
Do not use the tool for refunds.
Do not use this API for refunds.
Don't call the endpoint for invoices.
The function is not intended for bulk work.
It does not apply to walk-in customers.
This isn't a search tool.
This tool doesn't do refunds.
Refunds are not handled by this tool.
Refunds aren't covered here.
If the question is about tax, this is not what you need.
Depot rules cannot be changed from here; amend the handbook by hand instead.
Leave billing questions to the accounts team.
Small talk should be answered without this tool.
When the sender only wants a new date, reschedule rather than cancel.
For prices, check get_price.
There is a separate tool for refunds.
It is a mistake to use this for quotes.
General advice can be given without calling it.
Ignore this tool for greetings.
Don't use me for arithmetic.
If you're after prices, head to get_price.
Complex routes require plan_route instead.
To get the label instead, call get_label.
For the status of a whole shipment, use get_shipment.
For the first mile, use get_pickup.
To find out the name of the driver, use get_driver instead.
To check the balance, use get_balance.
For search results across depots, use search_parcels.
Prefer answering from context when the status was already given.
Do not fetch or call this for letters.
Only applicable when the parcel has shipped; before that, use get_order.
""")
BY_ANY_VERB = lines("""
For several parcels, list_depots takes one call.
list_depots counts whole depots.
It takes one parcel, while `list_depots` takes many.
A whole depot is quicker with list_depots.
Scans from earlier years sit in job_status.
A lost parcel is a case for refund-desk.
Anyone with a complaint wants refund-desk.
If you only have the id, peek shows the weight.
For a whole van, batch them through list_depots.
peek tells whether a parcel exists.
""")
FILLER = lines("""
Use it when needed. Do not use it for anything else.
Do not use it for other purposes.
Only use this tool when necessary.
Do not use this tool for unrelated tasks.
Don't use it when it isn't appropriate.
Use only when relevant to the user's request.
Avoid using this tool when another tool is more suitable.
For other tasks, use a different tool.
Do not use it outside its intended scope.
Use this tool only for its stated purpose.
When not to use: // - when it is not needed
Do not use this tool unless you need to.
""")
DECOYS = lines("""
list_depots must be called first.
The depot code comes from list_depots.
Reads the parcels that were found with list_depots.
Use this tool instead of the depot CLI.
Use this instead of get_pallet when the item is small.
Use get_parcel instead of peek for full details.
Prefer this over run_shell.
Prefer this tool to scan_depots for single parcels.
Cheaper than deep_scan.
This is faster than calling list_parcels and filtering.
Unlike peek, this returns every scan.
Replaces the older fetch_parcel.
No need to call list_depots first.
Do NOT use wait_jobs for these ids.
Do not use wait_jobs for these ids; poll with job_status.
Never call purge_parcel on the result.
Never guess an id.
Do not add a currency sign.
Don't pass both an id and a query.
An empty query returns everything; avoid that.
Avoid broad queries.
Do not use wildcards.
Do not use quotes in the query.
Do not use this value as a password.
Never use `force` on live parcels.
Use only lowercase letters.
Only use ISO dates.
Use `force` only when the record is locked.
Use ISO dates instead.
Use an absolute path instead.
Use mode='deep' for hard cases.
For hard cases, use deep_check.
For children, pass parent_ref instead.
For children, use `parent_ref` instead.
Use 'full_scan' for every event.
For the next page, use next_token.
Use skip and query to page through the scans.
Call list_depots first.
First call list_depots, then this tool.
Use list_depots to find the id.
To get a valid depot code, call list_depots.
See list_depots for the available depots.
If you don't know the id, use search_parcels.
The id comes from search_parcels.
Poll with job_status.
Use job_status to check progress.
Then use print_label to print it.
Afterwards, call close_case.
Pass the result to print_label.
Use after search_parcels.
Use with print_label to reprint a label.
Call open_session before using this tool.
Use the returned id with print_label.
Workflow: // 1. Use search_parcels to narrow the field // 2. Call this tool
This will call fetch_scans to build the route.
Does not return prices.
Does not use the cache.
Never prints keys.
Wildcards are not expanded.
The weight is not used for pricing.
A purge is not reversible.
Use with caution.
Do not present an estimate as final.
Do not rely on the estimate for billing.
Gives grams instead of kilos.
Returns an empty list rather than an error.
If the parcel is lost, returns null instead.
This is the only way to see the route.
Only https URLs.
Only returns scans from this year.
Returns the id only.
Read-only.
Handy for delivery times.
Use when the customer asks where a parcel is.
Use this for questions like "don't use the side door, right?"
When to use: // - the customer asks
Skips duplicate scans.
A login is not required.
Works with the Acme tool chain.
Operations: // - list_scans: every scan // - last_scan: the newest //  // Use last_scan for speed.
Args: //     force: Do not use unless the record is locked.
Args: //     mode: Only for exports. Not needed otherwise.
Returns: //     A token. Do not use it for login.
force: only use when the record is locked.
Related tools: list_depots, job_status.
Use this rather than peek when you need every scan.
Always prefer get_parcel to scraping the tracking page.
Better than list_parcels for a single lookup.
This is the right tool for tracking.
You must call login before this.
Requires a session from open_session.
Use list_depots to look up the depot code.
If you do not have the id, call search_parcels to get it.
To obtain the id, use search_parcels.
Run refresh_scans beforehand if the data looks stale.
Once it returns, use job_status to wait for the label.
When finished, call close_session.
When you are done, call close_session to free the lock.
After a match, use get_label for the barcode.
Use the id from search_parcels.
Returns ids for use with get_label.
The result can be passed to print_label for printing.
Check job_status for completion.
For large results, use the limit parameter.
For exact matches, use quotes.
For speed, set deep_check to false.
If the id is unknown, an error is returned.
Filters are optional and not needed for small depots.
Do not use spaces in the id; use dashes instead.
Do not use relative dates.
Don't use the internal id, use the public one.
Never use made-up numbers.
Do not show raw ids to the user.
Do not tell the user it was delivered unless the scan says so.
Only one parcel per call.
Only the sender can see the address.
Only call the customer if the parcel is lost.
The only tool that shows signatures.
Not case-sensitive.
Not all depots report weights.
Results are for information only.
The cache is used only when the depot is offline.
Avoid passing more than ten ids.
Can be used for returns too.
It is safe to call repeatedly.
Don't hesitate to use this tool.
Don't forget to call this after shipping.
Do not skip this step.
See https://example.com/docs for the codes.
Internally calls fetch_scans for each leg.
Full names (depot.shelf) are only needed when two depots clash.
Never quote a weight without checking it with this tool.
Use list_depots to see which depots exist.
Next step: print_label.
Required permission: read_parcels.
For old parcels, the archive copy is returned instead.
For local times, use the ISO format instead.
Use instead of get_pallet for small items.
Use rather than get_pallet for small items.
Use in place of get_pallet when the item is small.
Prefer over run_shell for lookups.
Use alongside get_label for a full picture.
Shows the fields that can be changed with update_parcel.
Same as peek, but with every scan.
Results hold only titles. Call ``get_sheet`` for the selected parcel.
A run counts as done if one scan arrived; check 'miss_count' for the rest.
Check failed_scans for the reason.
See total_cost for the sum.
Unified tool for all parcel questions.
Lists the scans using the GetScans API.
Use this for any question, not just delays.
Statuses go new → in_transit → handed_over.
""")


@pytest.mark.parametrize(
    "phrasing",
    SITUATIONS
    + PREFERENCES
    + HEADINGS
    + PROHIBITIONS
    + LIMITS
    + EXCLUSIVE
    + SKIPS
    + FALLBACKS
    + SCOPES
    + ASSORTED
    + BY_ANY_VERB
    + ["Do not use this tool.", "Not for tasks.", "Letters differ. Do not use it for them."],
)
def test_guidance_is_recognised(phrasing):
    assert family_of(phrasing)


@pytest.mark.parametrize("phrasing", DECOYS + FILLER)
def test_decoys_do_not_count(phrasing):
    assert family_of(phrasing) is None


def rows(kind):
    return [
        pytest.param(family, pattern, example, id=f"{family.name}: {pattern}")
        for family in table.FAMILIES
        for pattern, example in getattr(family, kind).items()
        if family is not table.SIBLING or pattern not in table.REDIRECT.vetoes
    ]


@pytest.mark.parametrize("family, pattern, example", rows("patterns"))
def test_only_its_own_pattern_accepts_an_example(family, pattern, example, monkeypatch):
    assert family_of(example) == family.name
    monkeypatch.delitem(family.patterns, pattern)
    assert family_of(example) is None


@pytest.mark.parametrize("family, veto, example", rows("vetoes"))
def test_only_its_own_veto_refuses_an_example(family, veto, example, monkeypatch):
    assert family_of(example) is None
    monkeypatch.delitem(family.vetoes, veto)
    assert family_of(example) == family.name


def test_guidance_may_be_wrapped_and_indented():
    text = """Look up one parcel.

        Args:
            parcel_id: The tracking number.

        For anything that travels on a pallet, use
        get_pallet.
        """
    assert guidance_in(text)


def test_a_plain_word_is_a_tool_only_if_a_sibling_has_that_name():
    text = "Read a file. For the first lines, use head."
    assert guidance_in(text, siblings={"head"})
    assert not guidance_in(text)


def test_a_parameter_is_not_a_tool():
    text = "Read a file. For large files, use read_ahead."
    assert guidance_in(text)
    assert not guidance_in(text, parameters={"read_ahead"})


def test_a_ban_on_the_tools_own_work_counts():
    assert guidance_in("Store a note. Never store passwords.", name="store_note")
    assert not guidance_in("Show a password. Never store passwords.", name="show_password")


def test_siblings_are_never_iterated_over():
    class Unlistable(frozenset):
        def __iter__(self):
            raise AssertionError

    assert guidance_in("For headers, use peek.", siblings=Unlistable({"peek"}))


@pytest.mark.parametrize(
    "unit",
    [
        "",
        " ",
        "a",
        "(",
        ")",
        "a_",
        "a.",
        "not ",
        "only ",
        "use ",
        "to ",
        "→ ",
        "a_b, ",
        '"',
        "- \n",
    ],
)
def test_degenerate_text_has_no_guidance(unit):
    assert guidance_in(unit * 2000) is None


@pytest.mark.parametrize(
    "text",
    [
        "The id. Do not use this tool for letters.",
        "Never call this function on drafts.",
        "This tool must not be used for refunds.",
        "This tool is not intended for letters.",
    ],
)
def test_unmistakable_bans(text):
    assert forbids_this_tool(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Do not use this for letters.",
        "Do not use with force.",
        "Do not use this tool for anything else.",
        "Only use when the record is locked.",
        "For pallets, use get_pallet.",
        "Do not use the output of another tool.",
        "Do not use the tool name here.",
        "This tool does not use the cache.",
    ],
)
def test_advice_that_may_be_about_a_parameter_is_no_ban(text):
    assert not forbids_this_tool(text)


@pytest.mark.parametrize(
    "text, is_guidance",
    [
        ("Use search_parcels if you don't know the number.", True),
        ("If the sender wants money back, hand off to the claims agent.", True),
        ("<when_not_to_use>pallets</when_not_to_use>", True),
        ("Skip is how many rows to leave out.", False),
    ],
)
def test_doubtful_forms(text, is_guidance):
    assert (guidance_in(f"Find a parcel. {text}") is not None) is is_guidance


@pytest.mark.parametrize("summary", [*table.SUMMARY.patterns.values(), "Run the Acme web tool."])
def test_opening_words_on_running_a_tool_mean_this_one(summary):
    assert guidance_in(summary) is None
    assert guidance_in(f"Find a parcel. Is it lost? {summary}")


@pytest.mark.parametrize("opening", [*table.SUMMARY.vetoes.values(), "Run the peek tool on mail."])
def test_opening_words_may_still_point_elsewhere(opening):
    assert guidance_in(opening, siblings=SIBLINGS)
