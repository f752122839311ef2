// typescript-sdk.json is this server's reply to tools/list, from @modelcontextprotocol/sdk 1.32.3.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

const server = new McpServer({ name: "shop", version: "1.0.0" });
const reply = async () => ({ content: [] });

server.registerTool("find_order", {
  description: "Find one order by its number. Use it for deliveries. Do not use it for refunds.",
  inputSchema: {
    order_id: z.string().describe("Number on the receipt, such as A-1042."),
    detail: z.enum(["short", "full"]).default("short").describe("How much to return."),
  },
}, reply);
server.registerTool("tag_order", {
  description: "Tag an order. TODO: say more.",
  inputSchema: { tags: z.array(z.string()).min(1) },
}, reply);
server.registerTool("ping", {}, reply);

await server.connect(new StdioServerTransport());
