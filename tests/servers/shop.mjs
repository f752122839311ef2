// A TypeScript SDK server over streamable HTTP, on the listening socket that it is handed.
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

createServer(async (request, response) => {
  const server = new McpServer(
    { name: "shop", version: "1" },
    { instructions: "Serve the customer. TODO: say how." },
  );
  server.registerTool(
    "find_order",
    { description: "Find an order.", inputSchema: { order_id: z.string() } },
    () => process.exit(1),
  );
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response);
}).listen({ fd: Number(process.argv[2]) });
