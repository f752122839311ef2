"""The classes that `table` writes as ``@name``. A plus joins the words of a phrase."""

_PUNCTUATION = ", : ( ) … → but and so or"
_SITUATIONS = (
    "for when whenever if on to unless in during after before while until once where as with "
    "without against upon at because since except outside"
)
_ADVERBS = (
    "ever just simply blindly normally generally usually really typically please always also "
    "directly strictly therefore probably often best then"
)

_IDENTIFIERS = (
    "id ids arn arns identifier identifiers uuid uuids guid key keys slug code codes handle token"
)
_THIS_TOOL = "SELF this it this+one the+tool the+function the+endpoint the+api the+command"

CLASSES = {
    "start": f"^ {_PUNCTUATION}",
    "end": f"$ {_PUNCTUATION}",
    # What ends a phrase, and so what `~` does not cross.
    "break": f"$ {_PUNCTUATION} {_SITUATIONS} SELF ARGUMENT this it them that these those which "
    "what from by over than instead rather alongside like is are",
    "when": _SITUATIONS,
    "adverb": _ADVERBS,
    "manner": "again twice more repeatedly speculatively proactively unprompted preemptively "
    "automatically routinely casually lightly otherwise multiple merely solely just directly here",
    "it": f"{_THIS_TOOL} me",
    "subject": f"^ , : ( but so ^+tool {_THIS_TOOL}",
    "be": f"is are be being should must may can shall will would does to {_ADVERBS}",
    "not": "not never rarely seldom less no+longer",
    "dont": "do+not must+not should+not shall+not may+not never avoid refrain+from when+not+to",
    "use": "use using call calling invoke invoking run running trigger triggering pick choose "
    "select employ execute retry rerun re-run poll touch bother bother+with reach+for "
    "reaching+for rely+on relying+on resort+to turn+to go+to go+through depend+on count+on trust "
    "overuse overusing ask expect",
    "used": "used called invoked run triggered chosen picked selected executed relied trusted",
    "fit": "intended meant designed suitable suited appropriate recommended ideal good great "
    "useful built made fit helpful worth applicable relevant advisable right needed necessary",
    "unfit": "unsuitable unsuited inappropriate overkill ill-suited wasteful pointless useless "
    "unnecessary redundant avoided discouraged irrelevant unhelpful",
    "means": "tool choice place fit option way function one substitute replacement go-to",
    "data": "value values field parameter argument option flag id token key url link output result "
    "number text data information",
    "point": "use call see try consider switch reach fall fallback run invoke go goes refer "
    "turn choose pick check consult opt stick route defer delegate look ask query suggest head "
    "you+want you+probably+want you+need will+want will+need hand escalate transfer",
    "other": "TOOL something+else another+one",
    "toward": "to for at with in through back+to over+to off+to",
    "describing": "to can will a the each as that which not never internally automatically",
    "better": "better best cheaper faster quicker simpler lighter safer easier preferred "
    "preferable recommended enough sufficient suffices more right",
    "assigned": "belong belongs handled covered served answered managed done changed sent routed "
    "directed left live lives superseded replaced confused job domain matter",
    "place": "ui cli dashboard console browser terminal shell website portal interface app editor "
    "resource resources endpoint command human person team staff desk manager support department "
    "doctor lawyer specialist professional",
    "question": "question questions request requests queries enquiries inquiries matters issues "
    "tasks anything everything",
    "by_hand": "answer reply respond say ask explain contact phone dial email escalate refer "
    "decline refuse wait stop leave+it rely",
    "order": "first then before beforehand after afterwards afterward once later finally next+, "
    "next+step subsequently again prior followed follow-up until together alongside step steps "
    "workflow prerequisite prerequisites",
    "follow_up": "poll monitor track wait verify confirm undo discover",
    "lookup": "find get list discover look obtain retrieve fetch see check resolve identify locate "
    "learn view enumerate browse determine search inspect read know",
    "identifier": _IDENTIFIERS,
    "input": f"{_IDENTIFIERS} names name valid available allowed supported possible accepted "
    "correct exact options schema syntax it them which exist exists ARGUMENT",
    "made": "created started found listed downloaded stored saved opened",
    "outcome": "progress result results returned completion outcome resulting finished finishes "
    "done completes complete ready succeeds selected chosen",
}
