import json
from contextlib import suppress
from types import ModuleType

import httpx
from ollama import Client, ResponseError

from tests.sdk.readers import from_spec, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    """A case sends its tool in `ask(client)`."""
    bodies = []

    def keep(request: httpx.Request) -> httpx.Response:
        bodies.append(json.loads(request.content))
        return httpx.Response(500)

    with suppress(ResponseError):
        module.ask(Client(transport=httpx.MockTransport(keep)))
    spec = only(only(bodies)["tools"])["function"]
    for each in spec["parameters"].get("properties", {}).values():
        each["type"] = ", ".join(sorted(each["type"].split(", ")))  # They come from a set.
    return from_spec(spec)
