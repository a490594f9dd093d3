// An MCP server on @modelcontextprotocol/sdk.
import { randomUUID } from "node:crypto";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { isInitializeRequest } from "@modelcontextprotocol/sdk/types.js";
import { serve } from "./loopback.mjs";
import { withFeatures } from "./mcp-features.mjs";

const newServer = () =>
  withFeatures(new McpServer({ name: "mcp-ts-sdk", version: "1.0.0" }), ({ _meta, signal, sendNotification }) => ({ _meta, signal, notify: sendNotification }));

// This SDK has one transport for each session, and leaves finding it to the application.
async function sessionRouter() {
  const { createMcpExpressApp } = await import("@modelcontextprotocol/sdk/server/express.js");
  const { StreamableHTTPServerTransport } = await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  const sessions = new Map();

  async function openSession() {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    transport.onclose = () => sessions.delete(transport.sessionId);
    await newServer().connect(transport);
    return transport;
  }

  return createMcpExpressApp().all("/mcp", async (request, response) => {
    const id = request.get("mcp-session-id");
    const transport = !id && isInitializeRequest(request.body) ? await openSession() : sessions.get(id);
    if (transport) {
      await transport.handleRequest(request, response, request.body);
    } else {
      response.status(id ? 404 : 400).json({ jsonrpc: "2.0", id: null, error: { code: id ? -32001 : -32000, message: "No such session" } });
    }
  });
}

if (process.argv.includes("--http")) {
  const router = await sessionRouter();
  await serve("/mcp", () => router);
} else {
  await newServer().connect(new StdioServerTransport());
}
