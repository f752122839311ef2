"""Generate cases by filling a framework's own declaration forms with random functions."""

import textwrap
from random import Random

from tests.sdk.casefile import read_sections
from tests.sdk.corpus import Case
from tests.sdk.frameworks import framework_named
from tests.sdk.random_docstrings import DocstringWriter
from tests.sdk.random_signatures import random_fields, random_parameters
from tests.sdk.random_types import random_shape
from tests.sdk.recording import load_recording
from tests.sdk.templates import DECLARE, Shape, build_module, function_body


def template_pools(framework: str) -> list[list[str]]:
    """Return the main templates, then every accepted form and override that can be filled."""
    recorded = load_recording(framework)["cases"]
    fillable = [
        section
        for section in read_sections(framework_named(framework).cases)
        if ("$function" in section.text or "$fields" in section.text)
        and DECLARE not in section.text
        and "name" in recorded[section.name]
    ]
    main = [section.text for section in fillable if section.crossed_with]
    return [pool for pool in (main, main, [section.text for section in fillable]) if pool]


def random_function(random: Random) -> str:
    parameters = random_parameters(random)
    names = [parameter.name for parameter in parameters if parameter.name != "*"]
    listed = textwrap.indent("".join(f"{parameter},\n" for parameter in parameters), "    ")
    docstring = DocstringWriter(random, names).write()
    body = '    return "watered"' if random.random() < 0.03 else function_body(docstring)
    return f"def water_bed(\n{listed}) -> str:\n{body}"


def generate_cases(framework: str, count: int, seed: str) -> list[Case]:
    pools = template_pools(framework)
    cases = []
    for index in range(count):
        # Seeded one by one, so that a case stays the same whatever the count.
        random = Random(f"{seed}/{framework}/{index}")
        template = random.choice(random.choice(pools))
        source = build_module(
            template, Shape(random_function(random)), fields=random_fields(random)
        )
        cases.append(Case(framework, f"generated_{index}", source))
    return cases


def generate_typed_cases(framework: str, count: int, seed: str) -> list[Case]:
    """Vary the types and not the docstring, in the framework's main forms."""
    templates, cases = template_pools(framework)[0], []
    for index in range(count):
        random = Random(f"{seed}/{framework}/types/{index}")
        template, shape = random.choice(templates), random_shape(random)
        cases.append(Case(framework, f"typed_{index}", build_module(template, shape)))
    return cases
