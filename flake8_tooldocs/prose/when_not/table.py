"""The wordings that say when not to use a tool, each with an example.

A clause counts if it fits a pattern of some family, and no veto of that family. Patterns are broad
and vetoes narrow, because an author who has answered the finding must not see it again.
"""

from __future__ import annotations

from typing import NamedTuple


class Family(NamedTuple):
    name: str
    patterns: dict[str, str]
    vetoes: dict[str, str]


_ABOUT_SOMETHING_ELSE = {
    "^ ARGUMENT|TOOL ... it": "`force` is risky, so it is only for locks and it is not for drafts.",
    "@use this @data": "Only use this token once, and never use this token for login.",
}

PROHIBITION = Family(
    "prohibition",
    {
        "not|never|no|avoid|refrain+from|stop ~ to|in? @use @it": "Do not use the tool for tax.",
        "@dont @adverb* @use @when|@manner|@end": "Do not use for letters.",
        "@dont ,? ~ @when? ~ ,|or @use @it": "Do not, in any case, call it on drafts.",
        "@not ~ with|through|via|using|from|by SELF": "Never track letters with this tool.",
        "never ~ @used|be ~ with|through it": "Letters should never be tracked with it.",
        "bad+idea|a+mistake|resist|think+twice ... @use @it": "Think twice before you call it.",
        "@dont ~ call|calls @when|$": "Avoid repeated calls.",
        "do not $|:": "Call it if asked; otherwise don't.",
        "@dont OWN_VERB": "Never get letters.",
        "no+circumstances ... @it ~ @used": "Under no circumstances may it be run on drafts.",
        "@subject @be* @not @be* @used|@fit|for": "Must not be called on drafts.",
        "@not @be* intended|meant|designed|suitable|suited": "This lookup is not meant for tax.",
        "@subject @be* @not @be* a|an|the|your ~ @means|TOOL": "This is not a search tool.",
        "is|are not SELF|what+you": "Refunds are not this tool's job.",
        "@subject @be* @not ~ help|apply|cover|handle|deal|do|work": "It can't help with tax.",
        "nothing to do with": "It has nothing to do with tax.",
        "@subject @be* @unfit|no+use|no+good|of+no|bad+for|poor+for": "Overkill for one weight.",
        "wrong|poor|bad @means|for|use|uses": "A poor choice for letters.",
        "out+of+scope|out-of-scope|not+in+scope|non-goals|off-limits": "Tax is out of scope.",
        "^ @it? excludes ... @question": "Excludes tax and customs questions.",
        "outside|beyond its|the|SELF scope|remit|purpose": "Tax is outside its scope.",
        "^ when not|to+avoid|to+skip @it|to? :": "When to avoid:\n- letters",
        "^ exclusions|anti-patterns|contraindications|not+when|not+if :": "Not if: abroad.",
        "@start|can|should @adverb* avoid|skip @it|@when|@manner": "Avoid it for letters.",
        "ignore|omit|forget+about|away+from|clear+of @it @when": "Stay away from it on Sundays.",
        "hold+off|leave+it+alone|leave+SELF+alone": "Hold off until the label is printed.",
        "@use of? @it ... mistake|@unfit|forbidden|prohibited": "Calling it twice is a mistake.",
        "^|@it use|covers|handles|is+for ... ,|but|and @not !just|only": "It covers tax, not VAT.",
        "not ~ here|SELF|this+one @end": "Edit addresses online, not here.",
    },
    {
        **_ABOUT_SOMETHING_ELSE,
        "hesitate|forget|fail|afraid|neglect to": "Don't hesitate to use it.",
        "does|did|if+you+do|they+do not @use": "The depot does not use it.",
        "no|not ~ harm|cost|limit|charge|problem": "There is no harm in calling it.",
        "^ use !@it|@when ... not": "Use the public id, not the internal one.",
    },
)

EXCLUSIVE_USE = Family(
    "exclusive use",
    {
        "only @be* @use @it|@when": "Only call this for lost parcels.",
        "@use @it? only|solely|exclusively|sparingly|strictly @when|@end": "Use sparingly.",
        "^|@it|so @be* only @be* @used|@fit|for|when|if|after|once": "Only for lost parcels.",
        "@subject @be* @used|@fit only|solely|exclusively|sparingly": "Intended only for staff.",
        "SELF ... and @be* @used only|solely @when": "This tool is slow and is used only for tax.",
        "^|@it only+applies|applies+only|only+works|works+only": "It only works for parcels.",
        "only|sole purpose": "Its only purpose is tracking.",
        "^|@it|use @be* limited|restricted|reserved to|for": "Reserved for disputes.",
        "^|SELF+is|this+is|it+is @fit? for ~ only $|,": "For real disputes only.",
        "^ use|call @it|@when ... only|unless|except|nothing+else": "Use it for losses only.",
        "@start reserve|save|keep|limit|restrict @it|its+use for|to": "Reserve it for disputes.",
        "last+resort|last-resort": "A last resort.",
        "@use @it? when|if no TOOL|other": "Use when no other tool fits.",
        "wait ... before @use @it": "Wait for the label before calling this.",
    },
    {
        **_ABOUT_SOMETHING_ELSE,
        "limited to ~ results|rows|items|characters|requests": "Limited to 50 results.",
        "internal use only": "For internal use only.",
        "not only": "Use it for pallets too, not only parcels.",
    },
)

NO_TOOL = Family(
    "no tool",
    {
        "not|no|never|rarely ~ need|require for? @it @when": "You won't need this for tax.",
        "^ skip !is|@end": "Skip small talk.",
        "^ skip|avoid+when : !$": "SKIP: small talk.",
        "answer|answered|reply|respond|can+be ... without @use? @it": "Answer these without it.",
        "@start @adverb? answer|reply ~ directly|from|yourself": "Answer greetings yourself.",
        "^ for|if|when|to|unless ... , @adverb? @by_hand": "To cancel, phone the depot.",
        "@start prefer !@it|over ~ for|when|if|from": "Prefer a web search for news.",
        "instead+of|rather+than @use|looping+over? SELF|this": "Ask instead of calling this.",
        "no tool|call is? needed|necessary|required": "For greetings no tool is needed.",
        "your own knowledge|judgement|judgment": "Use your own knowledge for geography.",
        "@question ~ @be* @better? @assigned|go|goes to|by|with": "Tax questions go to accounts.",
        "leave|send|direct|refer|route ~ @question ~ to": "Refer tax questions to accounts.",
        "@assigned|@point|dealt+with ~ elsewhere": "Refunds are handled elsewhere.",
        "@assigned|leave|hand|send|refer|escalate ... to|in|by ~ @place $": "Leave tax to a human.",
        "^ for|if|when ... @point|via|through ~ @place @end|instead": "For tax, use the portal.",
    },
    {
        "ARGUMENT": "Skip rows with `force`.",
        "@dont|does+not answer|reply|respond": "Never answer without this tool.",
    },
)

ANOTHER_WAY = Family(
    "another way",
    {
        "^ for|if|when|to ... , ... instead+$|rather+than": "For tax, start an export instead.",
        "not|only|error|fails // ^ ... instead $": "It cannot edit; amend the file instead.",
        "@start ask|tell|contact|do ... instead $": "Ask the depot instead.",
        "^ use ~ instead $": "Use grep instead.",
    },
    {
        "ARGUMENT|pass|set|omit|format|syntax|path|id|ids|quotes|dates": "Use an id instead.",
        "not use // ^ use": "Do not use spaces; use dashes instead.",
        "is|are|will|returns|gives|uses !,* instead|rather": "If lost, returns null instead.",
    },
)

# This and PREFERENCE are plain enough to need none of REDIRECT's vetoes.
REPLACEMENT = Family(
    "replacement",
    {
        "@point|with|via|using|need|require ~ TOOL ... instead !of": "To get ids use peek instead.",
        "instead ,? @point ~ TOOL": "To get the id instead, call search_parcels.",
    },
    {"@describing @point ~ TOOL": "It will call get_scans instead."},
)

PREFERENCE = Family(
    "preference",
    {
        "prefer|favor|favour|recommend ~ TOOL": "We recommend get_pallet.",
        "TOOL ~ is|are|works|be|will|would ~ @better": "get_weight is cheaper.",
        "@better ~ with|by|to ~ TOOL": "You are better off with get_weight.",
        "slower|costlier|heavier|expensive than TOOL": "Slower than peek.",
        "deprecated|superseded|obsolete ... TOOL": "Obsolete since fetch_parcel came.",
        "try TOOL first": "Try peek first.",
    },
    {"^|@it @be* @better|@used|@fit ~ with TOOL": "Best used with print_label."},
)

# Any pointer to another tool counts, unless that tool is called before or after this one.
REDIRECT = Family(
    "redirect",
    {
        "!@describing @point @toward? ~ @other": "For tax, see get_tax.",
        "you can|will|want+to|need+to @point @toward? ~ TOOL": "For tax, you can use get_tax.",
        "@assigned to|in|with|by|via|through|of|for ~ TOOL": "Tax belongs to the ledger tool.",
        "leave|send|direct|route|hand !a|an ... to ~ TOOL": "Leave refunds to open_claim.",
        "TOOL handles|covers|owns|does|is+for|is+the+tool|is+what !not": "get_tax covers tax.",
        "that|which|those|there is|are a|an|the? TOOL": "Tax? That's get_tax.",
        "have+their|has+its ~ TOOL": "Pallets have their own tool.",
        "TOOL should|must|can be used for|when|if": "get_pallet should be used for pallets.",
        "is|are available|found through|via|from|in|with TOOL": "Tax is available in get_tax.",
        "is|are TOOL job|territory": "Pallets are get_pallet's job.",
        "^ for|if|when ... ,|: the? TOOL $|(": "For pallets: get_pallet.",
        "@start|needs|need TOOL for|when|if": "Use this for parcels and get_pallet for pallets.",
        "^ ~ :|→ TOOL $": "Whole depot: list_parcels.",
        "not ~ ( TOOL )": "Parcels, not pallets (get_pallet).",
        "^ !@it|you|if|when ~ need|require TOOL": "Exports need get_visa.",
        "not|only|here // ^ TOOL ~ them|those|that|can": "Not pallets; get_pallet reads those.",
        "^ related|alternatives|see+also|other+tools // ^ TOOL": "Related tools:\n- peek: headers",
    },
    {
        "not|never @use TOOL // ^ poll|check": "Do not use wait_jobs; check job_status.",
        "^|and|for use|call with|in ~ TOOL": "Use with print_label.",
        "^ @order ... TOOL": "Afterwards, call close_case.",
        "and|you|must|TOOL ,? then|first @point ~ TOOL": "Read it and then call close_case.",
        "TOOL ~ @order": "Call print_label later.",
        "^ @point TOOL next": "Call print_label next.",
        "TOOL ... before|beforehand|first+$|afterwards": "Run get_key for the depot first.",
        "^ ~ @order ~ : $ // TOOL": "Workflow:\n1. Use search_parcels",
        "TOOL ... to @lookup up? ~ @input": "Use list_depots to find the id.",
        "^ to @lookup up? ~ @input ... TOOL": "To get a valid code, call list_depots.",
        "TOOL for !$ ~ @input|@outcome": "See list_depots for the available depots.",
        "TOOL to|for|with|on ~ @outcome": "Use job_status to check progress.",
        "TOOL with|on that|it|them|each": "Call print_label on it.",
        "@point TOOL to @follow_up": "Use get_job to wait.",
        "^ if|when ~ is|are? @outcome|unsure ,": "When finished, call close_session.",
        "^ if ~ not know|have ~ @input": "If you don't know the id, use search_parcels.",
        "that|which can be @assigned": "Shows fields that can be changed with update_parcel.",
        "^ ~ requires|required|source|returns|example ~ : TOOL": "Required scope: read_parcels.",
    },
)

# A tool that is known to be real needs no verb from a list, only a case that it is for.
SIBLING = Family(
    "sibling",
    {
        "^|,|but|whereas|while the? TOOL !@end": "For a batch, list_depots saves time.",
        "TOOL for|when|whenever|if !$": "Grab list_depots for freight.",
        "^ !@it|returns ... !,|: TOOL job|business? $": "Old scans sit in list_depots.",
    },
    {
        **REDIRECT.vetoes,
        "@dont|not|no+need ~ @use ~ TOOL": "Do not use list_depots for these.",
        "than|unlike|like|as|of|over|from TOOL": "Cheaper than list_depots.",
        "@identifier|@outcome|@made|after|before !,* TOOL": "Pass the result to list_depots.",
        "^ ~ it|them|one|these ~ TOOL": "Read one using list_depots.",
        "TOOL ... SELF|here|this|@identifier|@outcome": "list_depots gives the id.",
        "^ pair|combine|follow|poll with TOOL": "Combine with list_depots for more.",
        "[|{": 'Examples: ["list_depots", "job_status"]',
    },
)

# No guidance: as a text's first words, these say what the tool itself does.
SUMMARY = Family(
    "summary",
    {
        "^ run|execute|invoke|call the ~ TOOL $|with|on|and|to": "Run the parcel tool on a code.",
        "^ use the ~ TOOL $": "Use the parcel tracking tool.",
    },
    {"instead|rather|not|only|if|when|unless": "Run the pallet tool on freight instead."},
)

FAMILIES = (
    *(PROHIBITION, EXCLUSIVE_USE, NO_TOOL, REPLACEMENT, PREFERENCE, REDIRECT, ANOTHER_WAY),
    SIBLING,
)
