"""A folder for each family and a file for each rule. A rule's docstring is its manual page."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from flake8_tooldocs.config.settings import Settings
from flake8_tooldocs.rules.registry import RULES, Rule

_OPT_IN_FAMILY = "opt_in"


def all_rules() -> list[Rule]:
    return _load(with_opt_in=True)


def enabled_rules(settings: Settings) -> list[Rule]:
    # flake8's own list of codes that are off by default is lost to any `ignore` or `select`.
    rules = _load(with_opt_in=bool(settings.opted_in))
    return [rule for rule in rules if not rule.is_opt_in or rule.code.startswith(settings.opted_in)]


@cache
def _load(*, with_opt_in: bool) -> list[Rule]:
    for family in iter_modules(__path__):
        if family.ispkg and (with_opt_in or family.name != _OPT_IN_FAMILY):
            package = import_module(f"{__name__}.{family.name}")
            for module in iter_modules(package.__path__):
                import_module(f"{package.__name__}.{module.name}")
    return sorted(RULES.values(), key=lambda rule: rule.code)
