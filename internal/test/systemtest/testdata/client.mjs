// An official MCP client under remote control. PLAN says how to connect; each
// line of input is {name, arguments} or {list: true}, and gets one line of output.
import { createInterface } from "node:readline";

const plan = JSON.parse(process.env.PLAN);
const self = { name: "outside check", version: "1" };
const capabilities = { sampling: {} };
const draft = async () => ({ role: "assistant", model: "none", content: { type: "text", text: "Rye is back." } });

let client, Stdio, HTTP;
if (plan.modern) {
  const sdk = await import("@modelcontextprotocol/client");
  Stdio = (await import("@modelcontextprotocol/client/stdio")).StdioClientTransport;
  HTTP = sdk.StreamableHTTPClientTransport;
  client = new sdk.Client(self, { capabilities, versionNegotiation: { mode: "auto" } });
  client.setRequestHandler("sampling/createMessage", draft);
} else {
  const { Client } = await import("@modelcontextprotocol/sdk/client/index.js");
  const { CreateMessageRequestSchema } = await import("@modelcontextprotocol/sdk/types.js");
  Stdio = (await import("@modelcontextprotocol/sdk/client/stdio.js")).StdioClientTransport;
  HTTP = (await import("@modelcontextprotocol/sdk/client/streamableHttp.js")).StreamableHTTPClientTransport;
  client = new Client(self, { capabilities });
  client.setRequestHandler(CreateMessageRequestSchema, draft);
}

await client.connect(
  plan.url
    ? new HTTP(new URL(plan.url), { requestInit: { headers: { Authorization: `Bearer ${plan.key}` } } })
    : new Stdio({ command: plan.command[0], args: plan.command.slice(1), env: process.env, stderr: "ignore" }),
);
if (plan.modern && client.getNegotiatedProtocolVersion() < "2026") throw new Error("the client fell back to the old protocol");

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(await (request.list ? client.listTools() : client.callTool(request))));
}
await client.close();
