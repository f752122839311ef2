"""Record what the installed SDK publishes."""

import asyncio
import json
import sys
from importlib.metadata import version

from tests.sdk.outputs import ANNOTATIONS, RECORDING, source


async def published(server, sdk):
    if sdk == "mcp":
        return await server.list_tools()
    from fastmcp import Client

    async with Client(server) as client:
        return await client.list_tools()


def without_titles(data):
    if not isinstance(data, dict):
        return list(map(without_titles, data)) if isinstance(data, list) else data
    return {key: without_titles(value) for key, value in data.items() if key != "title"}


def record(sdk):
    requirement = f"{sdk}=={version(sdk)}"
    exec(source(requirement), globals())
    tools = asyncio.run(published(globals()["server"], sdk))
    by_name = {each.name: each.model_dump(by_alias=True).get("outputSchema") for each in tools}
    recording = json.loads(RECORDING.read_text()) if RECORDING.exists() else {}
    for index, annotation in enumerate(ANNOTATIONS):
        recording[f"{requirement} {annotation}"] = without_titles(by_name[f"tool_{index}"])
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in recording.items())
    RECORDING.write_text("{\n" + ",\n".join(lines) + "\n}\n")


record(sys.argv[1])
