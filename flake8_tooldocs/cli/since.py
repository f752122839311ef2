"""`tooldocs check --since`: which findings are left once the old ones are set aside."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from flake8_tooldocs.cli.comparing import Reading, widen
from flake8_tooldocs.cli.flake8_bridge import Configuration
from flake8_tooldocs.cli.inputs import problems_of
from flake8_tooldocs.cli.past import at_revision
from flake8_tooldocs.compare.comparison import compare
from flake8_tooldocs.compare.findings import Sighting, inherited, is_edited
from flake8_tooldocs.engine.identity import identity
from flake8_tooldocs.engine.judging import judge
from flake8_tooldocs.model.finding import Problem
from flake8_tooldocs.model.tool import Role
from flake8_tooldocs.prose.quoting import count, printable


class Since:
    def __init__(self, revision: str, configuration: Configuration) -> None:
        with at_revision(revision, configuration) as past:
            old, new = (Reading(each, each.paths()) for each in (past, configuration))
            widen(old, new, past, _declarers(new))
            # A file may hold only the text of a tool, so those of other files matter too.
            outcomes = compare(*(r.side._replace(bystanders=frozenset()) for r in (old, new)))
            before, after = list(_sightings(old)), list(_sightings(new))
            self._old = set(map(_key, inherited(outcomes, before, after)))
        edited = [outcome.tool for outcome in outcomes if is_edited(outcome)]
        # A finding that tools share is printed for the first, which need not be the edited one.
        self._shared: dict[Hashable, list[str]] = defaultdict(list)
        family = {each for tool in edited for each in tool.family()}
        for contents in (source.contents for source in new.inventory.sources):
            if any(candidates[0] in family for candidates in contents.tools):
                for each in judge(replace(contents, failures=[]), configuration.settings):
                    if each.tool in family:
                        self._shared[each.at, each.code].append(each.message)
        side = new.side
        asked = {tool for tool in side.tools if tool.role is not Role.GUIDANCE} - side.bystanders
        self.summary = (
            f"{len(asked & family):,} of {count(len(asked), 'tool')} new or changed since "
            f"{printable(revision)}; older findings on the others are left out."
        )

    def keeps(self, problem: Problem) -> bool:
        shared = self._shared.get((problem.at, problem.code), ())
        return _key(problem) not in self._old or problem.message.endswith(tuple(shared))


def _key(problem: Problem) -> Hashable:
    return problem.code, problem.at, problem.message, problem.tool and identity(problem.tool)


def _declarers(reading: Reading) -> list[str]:
    paths = (source.path for source in reading.inventory.sources if source.path)
    run = reading.configuration.run
    return sorted({str(declarer) for path in paths for declarer in run.declarers(path)})


def _sightings(reading: Reading) -> Iterator[Sighting]:
    for source in reading.inventory.sources:
        for problem in problems_of(source, reading.configuration):
            line = "".join(source.lines[problem.at.line - 1 : problem.at.line])
            yield Sighting(problem, line)
