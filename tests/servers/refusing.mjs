// Reads named entries, and prints the name of each for which the official client refuses a listing.
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";

for (const [name, entry] of Object.entries(JSON.parse(readFileSync(0, "utf8")))) {
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const info = { name: "shop", version: "1" };
  theirs.onmessage = ({ id, method, params }) => {
    const greeting = { ...params, capabilities: { tools: {} }, serverInfo: info };
    const result = method === "initialize" ? greeting : { tools: [entry] };
    if (id !== undefined) theirs.send({ jsonrpc: "2.0", id, result });
  };
  const client = new Client(info);
  await client.connect(ours);
  await client.listTools().catch(() => console.log(name));
}
