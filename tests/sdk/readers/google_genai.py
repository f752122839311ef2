from types import ModuleType, SimpleNamespace

from google.genai import _transformers, types

from tests.sdk.readers import from_spec, only
from tests.sdk.recording import Json


def read(module: ModuleType) -> Json:
    config = types.GenerateContentConfig.model_validate(module.config, from_attributes=True)
    tools = _transformers.t_tools(SimpleNamespace(vertexai=False), config.tools)
    return from_declaration(only(only(tools).function_declarations))


def from_declaration(declaration: types.FunctionDeclaration) -> Json:
    spec = declaration.model_dump(mode="json", exclude_none=True, by_alias=True)
    return from_spec(spec, "parameters" if "parameters" in spec else "parametersJsonSchema")
