"""The words of the text filter, written from the registry by tests.indexes."""

SIGNS = (
    (' acl',), ('"custom"', 'description'), ('"function"', 'description'), ('"parameters"',),
    ("'custom'", 'description'), ("'function'", 'description'), ("'parameters'",), ('-acl',),
    ('ACL',), ('Acl',), ('CodeAct',), ('FastApiMCP',), ('FastMCPApp',), ('FastMCPOpenAPI',),
    ('FunctionDeclaration',), ('FunctionDeclarationDict',), ('FunctionDefinition',), ('Handoff',),
    ('ManagedAgent',), ('OpenAPIProvider',), ('ReAct',), ('SubAgent',), ('TOOLS', 'description'),
    ('Toolbox', 'llm'), ('VARIANTS/',), ('_acl',), ('_schema', 'description'),
    ('action', 'browser_use'), ('ai_callable',), ('ai_function',), ('bind_functions',),
    ('convert_to_openai_function',), ('create_agent',), ('create_deep_agent',),
    ('create_react_agent',), ('from_callable',), ('from_callable_with_api_option',),
    ('from_fastapi',), ('from_openapi',), ('function =', 'description'),
    ('function=', 'description'), ('functionDeclarations',), ('function_declarations',),
    ('functions', 'Agent('), ('functions=', 'gent'), ('functions=', 'messages='), ('handoff',),
    ('inputSchema',), ('input_schema',), ('instructions', 'FastMCP'),
    ('instructions', 'mcp.server'), ('kernel_function',), ('mcp_server=True',),
    ('openai_function',), ('parameters', 'description'), ('parameters', 'dict ('),
    ('parameters', 'dict('), ('parametersJsonSchema',), ('parameters_json_schema',),
    ('properties=', 'description', 'Function'), ('realtime_handoff',),
    ('register_direct_function',), ('register_for_llm',), ('register_function', 'description'),
    ('subtask',),
)  # fmt: skip

MODULES = (
    'agent_framework', 'agents', 'agno', 'anthropic', 'autogen_agentchat', 'autogen_core',
    'claude_agent_sdk', 'crewai', 'crewai_tools', 'deepagents', 'dspy', 'fastmcp', 'google.adk',
    'google.genai', 'haystack', 'langchain', 'langchain_core', 'langgraph', 'livekit.agents',
    'llama_index', 'mcp.server', 'ollama', 'openai', 'pydantic_ai', 'semantic_kernel', 'smolagents',
    'statek', 'strands',
)  # fmt: skip

SCHEMA_WORDS = (
    'input_schema', 'inputSchema', 'parameters_json_schema', 'parametersJsonSchema',
)  # fmt: skip

DISTRIBUTION_WORDS = (
    'agent-framework', 'agents', 'agno', 'anthropic', 'autogen', 'autogen-agentchat',
    'autogen-core', 'claude-agent-sdk', 'crewai', 'crewai-tools', 'deepagents', 'dspy', 'fastmcp',
    'google-adk', 'google-genai', 'haystack', 'langchain', 'langchain-core', 'langgraph', 'livekit',
    'livekit-agents', 'llama-index', 'mcp', 'mcp-server', 'ollama', 'openai', 'openai-agents',
    'pydantic-ai', 'semantic-kernel', 'smolagents', 'statek', 'strands',
)  # fmt: skip
