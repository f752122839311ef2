"""Uses of the libraries that we model."""

FIND = '''def find(city: str, /, near: int = 3, *rest, sort: "str" = "up", **more) -> list:
    """Find a shop.

    Soon.
    """
S = inspect.signature(find)
'''
PARSER = "p = argparse.ArgumentParser()\n"
MODEL = """import pydantic
class M(pydantic.BaseModel):
    name: str = 'a'
    note: typing.Optional[str] = None
    tags: list = pydantic.Field(default_factory=list)
"""
WRAPPED = f"{FIND}@functools.wraps(find)\ndef outer(*args): ...\n"
RECORD = "@dataclasses.dataclass\nclass K:\n    a: str = 'a'\n"
HEIR = "@dataclasses.dataclass\nclass L(K):\n    c: str = 'c'"
KNOWN = [
    (RECORD.replace("dataclass\n", "dataclass(kw_only=True)\n") + HEIR, "L('x').a"),
    (f"{RECORD}    _: dataclasses.KW_ONLY\n    b: str = 'b'\n{HEIR}", "L('x', 'y').c"),
    (RECORD.replace("K:", "K(collections.UserString):") + "T = ['t']\nK(T)", "T[0]"),
    (f"{RECORD}class L(K):\n    a = 'l'", "L().a"),
    (f"{RECORD}class L(K):\n    b: str = 'l'", "' '.join(dataclasses.asdict(L()))"),
    (f"class K:\n    a: str = 'a'\n{HEIR}", "L('x').c + ''.join(typing.get_type_hints(L))"),
    (f"{MODEL}T = ['a']\nm = M(tags=T)\nT.append('b')", "''.join(m.tags)"),
    (FIND, "inspect.getdoc(find)"),
    (FIND, "' '.join(S.parameters)"),
    (FIND, "' '.join(n for n, p in S.parameters.items() if p.default is p.empty)"),
    (FIND, "' '.join(n for n, p in S.parameters.items() if p.kind is p.KEYWORD_ONLY)"),
    (FIND, "' '.join(p.name for p in S.parameters.values() if p.annotation is int)"),
    (FIND, "S.parameters['sort'].default + S.parameters['sort'].annotation"),
    (FIND, "S.return_annotation.__name__"),
    (FIND, "' '.join(S.replace(parameters=list(S.parameters.values())[1:]).parameters)"),
    (FIND, "S.parameters['near'].replace(name='far', default='x').name"),
    (FIND, "str(S.parameters['near'].replace(default=S.empty).default is S.empty)"),
    (
        "P = inspect.Parameter('a', inspect.Parameter.KEYWORD_ONLY, default='b')",
        "inspect.Signature([P]).parameters['a'].default",
    ),
    (WRAPPED, "' '.join(inspect.signature(outer).parameters) + inspect.unwrap(outer).__name__"),
    (
        "class K:\n    t = 'x'\n    def b(self): ...\n    async def a(self): ...",
        "' '.join(n for n, _ in inspect.getmembers(K(), inspect.ismethod))",
    ),
    (
        "async def a(): ...\ndef b(): ...",
        "str([inspect.iscoroutinefunction(f) for f in (a, b, functools.partial(a))])",
    ),
    ("class K: ...", "str([inspect.isclass(K), inspect.isfunction(K), inspect.isclass(K())])"),
    (f"{PARSER}p.add_argument('-t', '--long-text', default='a')", "p.parse_args().long_text"),
    (f"{PARSER}p.add_argument('--a', dest='b', default='c')", "p.parse_known_args()[0].b"),
    (f"{PARSER}p.add_argument('--a', action='store_false')", "str(p.parse_args().a)"),
    (
        f"{PARSER}p.add_argument_group('g').add_argument('--a')\np.set_defaults(a='b')",
        "p.parse_args().a",
    ),
    (MODEL, "M(note='b').name + M(note='b').note + str(M().tags)"),
    (MODEL, "' '.join(M().model_dump(exclude_none=True))"),
    (f"{MODEL}    kept: str = pydantic.Field('b', exclude=True)", "' '.join(M().model_dump())"),
    (MODEL, "M().model_copy(update={'name': 'b'}).name"),
    (MODEL, "M.model_validate({'name': 'b'}).name"),
    (f"{MODEL}    def model_post_init(self, _):\n        self.name += '!'", "M().name"),
]
# We need not know these, but must not be wrong.
HARD = [
    (RECORD, "K.__doc__ or 'Nothing.'"),
    ("class N(typing.NamedTuple):\n    a: int", "N.__doc__ or 'Nothing.'"),
    (
        "class E(enum.Enum):\n    @staticmethod\n    def _generate_next_value_(name, *_):\n"
        "        return name\n    A = enum.auto()",
        "str(E.A.value)",
    ),
    (f"class E(enum.Enum):\n    A = 'a'\n{MODEL}    e: E", "str(M(e='a').e)"),
    (
        f"{RECORD}    def __deepcopy__(self, _): return self\nk = K()\ncopy.deepcopy(k).a = 'b'",
        "k.a",
    ),
    (f"{PARSER}p.add_argument('--a', type=str.upper, default='b')", "p.parse_args().a"),
    (f"{PARSER}p.add_argument('--a', default='b')", "p.parse_args(['--a', 'c']).a"),
    (f"{PARSER}p.set_defaults(a='b')\np.add_argument('--a', default='c')", "p.parse_args().a"),
    (f"{PARSER}p.add_argument('--a', '--longer', default='b')", "str(vars(p.parse_args()))"),
    (
        f"{PARSER}p.add_argument('--a', '--longer', default='b')",
        "getattr(p.parse_args(), 'a', 'c')",
    ),
    (
        "p = argparse.ArgumentParser(argument_default='b')\np.add_argument('--a')",
        "str(p.parse_args().a)",
    ),
    (
        f"{PARSER}p.add_argument('--a', default=argparse.SUPPRESS)",
        "str(hasattr(p.parse_args(), 'a'))",
    ),
    (
        f"{MODEL}    @pydantic.field_validator('name')\n    def up(cls, v): return v.upper()",
        "M(name='b').name",
    ),
    (
        f"{MODEL}    @pydantic.model_validator(mode='after')\n    def up(self):\n"
        "        self.name = 'b'\n        return self",
        "M().name",
    ),
    (
        f"{MODEL}    @pydantic.model_validator(mode='before')\n    def up(cls, given):\n"
        "        return {**given, 'name': 'b'}",
        "M().name",
    ),
    (f"{MODEL}    model_config = dict(str_to_upper=True)", "M(name='b').name"),
    (f"{MODEL}    size: int = 1", "str(M(size='2').size + M(size='2').size)"),
    (
        f"{MODEL}    up: typing.Annotated[str, pydantic.AfterValidator(str.upper)] = ''",
        "M(up='b').up",
    ),
    (
        f"{MODEL}    model_config = dict(alias_generator=str.upper)",
        "M(NAME='b').name",
    ),
    (f"{MODEL}    other: str = pydantic.Field('a', validation_alias='o')", "M(o='b').other"),
    (
        f"{MODEL}    @pydantic.computed_field\n    def more(self) -> str: return 'b'",
        "' '.join(M().model_dump())",
    ),
    (
        f"{MODEL}    @pydantic.field_serializer('name')\n    def up(self, v): return v.upper()",
        "M().model_dump()['name']",
    ),
    (
        "class A:\n    def f(self): 'Kept.'\nclass B(A):\n    def f(self): ...",
        "inspect.getdoc(B.f)",
    ),
    (FIND, "str(inspect.signature(functools.partial(find, 'x')))"),
]
