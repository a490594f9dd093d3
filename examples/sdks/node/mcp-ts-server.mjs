// An MCP server on @modelcontextprotocol/server.
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { serve } from "./loopback.mjs";
import { withFeatures } from "./mcp-features.mjs";

const newServer = () => withFeatures(new McpServer({ name: "mcp-ts-server", version: "1.0.0" }), (context) => context.mcpReq);

if (process.argv.includes("--http")) {
  const { localhostHostValidation, localhostOriginValidation, toNodeHandler } = await import("@modelcontextprotocol/node");
  const guards = [localhostHostValidation(), localhostOriginValidation()];
  const handle = toNodeHandler(createMcpHandler(newServer));
  await serve("/mcp", () => (request, response) => guards.every((admits) => admits(request, response)) && handle(request, response));
} else {
  serveStdio(newServer);
}
