"""The schemas that pydantic 2.14 gives its own types and those of the standard library."""

from __future__ import annotations

Keywords = dict[str, object]


def _each(names: str, kind: str, **keywords: object) -> dict[str, Keywords]:
    return dict.fromkeys(names.lower().split(), {"type": kind, **keywords})


def _strings(**names_by_format: str) -> dict[str, Keywords]:
    return {
        name: {"type": "string", "format": form.replace("_", "-")}
        for form, names in names_by_format.items()
        for name in names.lower().split()
    }


def _signed(name: str, kind: str) -> dict[str, Keywords]:
    return {
        **_each(f"Positive{name}", kind, exclusiveMinimum=0),
        **_each(f"Negative{name}", kind, exclusiveMaximum=0),
        **_each(f"NonNegative{name}", kind, minimum=0),
        **_each(f"NonPositive{name}", kind, maximum=0),
    }


_OWN_FORMAT = (
    "uuid uuid1 uuid3 uuid4 uuid5 uuid6 uuid7 uuid8 zoneinfo ipvanyaddress ipvanyinterface "
    "ipvanynetwork ipv4network ipv6network ipv4interface ipv6interface"
)
_URLS = (
    "AnyUrl AnyHttpUrl FileUrl FtpUrl AnyWebsocketUrl AmqpDsn ClickHouseDsn CockroachDsn KafkaDsn "
    "MariaDBDsn MySQLDsn RedisDsn SnowflakeDsn"
)
# By name in lower case, as `List` and `list` are one type. A function such as `conint` is here too.
SCALARS: dict[str, Keywords] = {
    **_each("str StrictStr constr", "string"),
    **_each("int StrictInt conint", "integer"),
    **_each("float StrictFloat FiniteFloat confloat", "number"),
    **_each("bool StrictBool", "boolean"),
    **_signed("Int", "integer"),
    **_signed("Float", "number"),
    **_strings(**{name: name for name in _OWN_FORMAT.split()}),
    **_strings(
        binary="bytes StrictBytes conbytes",
        base64="Base64Bytes Base64Str",
        base64url="Base64UrlBytes Base64UrlStr",
        date="date PastDate FutureDate",
        date_time="datetime PastDatetime FutureDatetime AwareDatetime NaiveDatetime",
        time="time",
        duration="timedelta",
        path="Path PurePath PosixPath PurePosixPath NewPath",
        file_path="FilePath",
        directory_path="DirectoryPath",
        email="EmailStr",
        name_email="NameEmail",
        ipv4="IPv4Address",
        ipv6="IPv6Address",
        regex="Pattern",
    ),
    **_each(_URLS, "string", format="uri", minLength=1),
    **_each("HttpUrl WebsocketUrl", "string", format="uri", minLength=1, maxLength=2083),
    **_each("PostgresDsn MongoDsn NatsDsn", "string", format="multi-host-uri", minLength=1),
    **_each("SecretStr SecretBytes", "string", format="password", writeOnly=True),
    "decimal": {"anyOf": [{"type": "number"}, {"type": "string"}]},
}
SETS = frozenset("set frozenset abstractset mutableset conset confrozenset".split())
ARRAYS = SETS | set("list sequence mutablesequence deque tuple iterable collection conlist".split())
OBJECTS = frozenset("dict mapping mutablemapping ordereddict defaultdict".split())
# These take any value, so their schema is empty.
UNTYPED = frozenset({"any", "object"})
