"""Generate docstrings, well-formed and not."""

import textwrap
from collections.abc import Sequence
from random import Random

WORDS = "soil hose valve tray seedling morning drip shade compost gauge north slowly".split()
ARGS_HEADERS = ("Arguments:", "Parameters:", "Params:", "args:", "Keyword Args:", "Args", "Agrs:")
BLOCK_HEADERS = (
    *("Returns:", "Return:", "Yields:", "Raises:", "Example:", "Examples:", "Attributes:"),
    *("Note:", "Notes:", "Warning:", "Todo:", "See Also:", "Important:", "IMPORTANT:", "Tags:"),
    *("When not to use:", "Do not use this for:", "For safety, never use this on:"),
)
PLAIN_ENTRIES = ("{name}: {text}", "{name} (str): {text}", "{name} (int, optional): {text}")
ODD_ENTRIES = (
    *("{name} - {text}", "- {name}: {text}", "* {name}: {text}", "`{name}`: {text}"),
    *("{name} : {text}", "{name}:{text}", "{name}:", "{name}s: {text}", "{name}(str): {text}"),
    *("{name} (tuple(int, int)): {text}", "{name} (dict[str, int]): {text}"),
    *("{name}:\n    {text}", "{name}: {text}\n", "{name}, hose: {text}"),
)
CONTINUATIONS = ("\n    {}", "\n    Format: {}", "\n{}", "\n  {}", "\n    - {}", "\n\n    {}")


class DocstringWriter:
    """Writes one docstring. Words are drawn at random, so misplaced text is told apart."""

    def __init__(self, random: Random, parameters: Sequence[str]) -> None:
        self.random = random
        self.parameters = parameters
        self.sloppiness = random.choice((0, 0.1, 0.1, 0.3))

    def usually(self, usual: str, *slips: str) -> str:
        return self.random.choice(slips) if self.random.random() < self.sloppiness else usual

    def sentence(self) -> str:
        return " ".join(self.random.sample(WORDS, 3)).capitalize() + "."

    def paragraph(self) -> str:
        return "\n".join(self.sentence() for _ in range(self.random.choice((1, 1, 2))))

    def block(self, header: str, body: str) -> str:
        margin = self.usually("    ", "", "  ", "        ")
        return header + self.usually("\n", "\n\n") + textwrap.indent(body, margin)

    def entry_text(self) -> str:
        continuation = self.usually(self.random.choice(("", "", "\n    {}")), *CONTINUATIONS)
        return self.sentence() + continuation.format(self.sentence())

    def documented_names(self) -> list[str]:
        names = [self.usually(name, name, "", name.lstrip("*")) for name in self.parameters]
        return [name for name in (*names, self.usually("", "", "retired", "bed")) if name]

    def google_entries(self) -> str:
        plain = self.random.choice(PLAIN_ENTRIES)
        entries = [
            self.usually(plain, *ODD_ENTRIES).format(name=name, text=self.entry_text())
            for name in self.documented_names()
        ]
        return self.block(self.usually("Args:", *ARGS_HEADERS), "\n".join(entries) or "None")

    def numpy_entries(self) -> str:
        lines = [self.usually("Parameters", "Args"), self.usually("-" * 10, "---", "=" * 10)]
        for name in self.documented_names():
            lines.append(name + self.usually(" : str", "", ": str"))
            lines.append(textwrap.indent(self.entry_text(), self.usually("    ", "", "  ")))
        returns = f"\n\nReturns\n-------\nstr\n    {self.sentence()}"
        return "\n".join(lines) + self.random.choice(("", returns))

    def sphinx_entries(self) -> str:
        slips = (":param str {}: ", ":param {} ", ":arg {}: ", "@param {}: ", ":param: {} ")
        lines = [
            self.usually(":param {}: ", *slips).format(name) + self.entry_text()
            for name in self.documented_names()
        ]
        return "\n".join(lines) + self.random.choice(("", f"\n:returns: {self.sentence()}"))

    def other_section(self) -> str:
        header, text = self.random.choice(BLOCK_HEADERS), self.sentence()
        return self.random.choice(
            (
                self.paragraph(),
                self.block(header, self.paragraph()),
                self.block(header, f"- {text}\n- {self.sentence()}"),
                self.block("Returns:", self.random.choice((text, f"str: {text}"))),
                self.block("Raises:", self.usually(f"ValueError: {text}", text)),
                f"{header} {text}" + self.usually("", f"\n    {self.sentence()}"),
                self.usually(text, f":return: {text}\n:rtype: str", f">>> water_bed()\n{text}"),
            )
        )

    def write(self) -> str:
        styles = (*[self.google_entries] * 6, self.numpy_entries, self.sphinx_entries)
        sections = [self.other_section() for _ in range(self.random.randrange(4))]
        for _ in range(self.random.choice((0, 1, 1, 1, 1, 1, 1, 1, 2))):
            sections.insert(self.random.randint(0, len(sections)), self.random.choice(styles)())
        text = self.random.choice(("", "", "\n")) + self.paragraph()
        for section in sections:
            text += self.usually("\n\n", "\n", "\n\n\n") + section
        return self.usually(text, text, text, "\n\n".join(sections))
