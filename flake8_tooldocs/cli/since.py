"""`tooldocs check --since`: which findings are left once the old ones are set aside."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator

from flake8_tooldocs.cli.comparing import Reading, widen
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import Input, problems_of, reported_of
from flake8_tooldocs.cli.past import at_revision
from flake8_tooldocs.compare.comparison import compare
from flake8_tooldocs.compare.findings import Sighting, inherited
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Tool
from flake8_tooldocs.prose.quoting import count, printable


class Since:
    def __init__(self, revision: str, configuration: Configuration) -> None:
        with at_revision(revision, configuration) as past:
            old, new = (Reading(each, each.paths()) for each in (past, configuration))
            self.links = new.links
            widen(old, new, past, sorted(old.declarers | new.declarers))
            # A file may hold only the text of a tool, so those of other files matter too.
            outcomes = compare(*(r.side._replace(bystanders=frozenset()) for r in (old, new)))
            found = inherited(outcomes, _sightings(old), _sightings(new))
        self._revision, self._old = revision, set(map(_key, found))
        self._left_out = 0

    def keeps(self, problem: Problem) -> bool:
        is_old = _key(problem) in self._old
        self._left_out += is_old
        return not is_old

    @property
    def summary(self) -> str:
        return f"Left out: {count(self._left_out, 'finding')} that {printable(self._revision)} had."


def _key(problem: Problem) -> Hashable:
    return problem.code, problem.at, problem.message, problem.tool and identity(problem.tool)


def _sightings(reading: Reading) -> list[Sighting]:
    """A finding that tools share is printed once, for whichever comes first."""
    configuration, printed = reading.configuration, list[tuple[Problem, str]]()
    sharing: dict[Hashable, list[Tool]] = defaultdict(list)
    for source in reading.inventory.sources:
        printed += _printed(source, configuration)
        for problem in _declared(source, configuration):
            if problem.tool and problem.at != problem.tool.at:
                sharing[problem.code, problem.at].append(problem.tool)
        for unseen in source.contents.unseen:
            for at in {unseen.at, unseen.at.use}:
                sharing["TD802", at] += unseen.tools
    return [
        Sighting(each, line, [*filter(None, [each.tool]), *sharing[each.code, each.at]])
        for each, line in printed
    ]


def _printed(source: Input, configuration: Configuration) -> Iterator[tuple[Problem, str]]:
    """One that a comment silenced was not had, so it is new once the comment is gone."""
    for problem in reported_of(source, problems_of(source, configuration), configuration):
        yield problem, "".join(source.lines[problem.at.line - 1 : problem.at.line])


def _declared(source: Input, configuration: Configuration) -> list[Problem]:
    if source.path:
        return configuration.run.declared_problems(source.path)
    return judge(source.contents, configuration.settings)
