// What both MCP servers offer. The two generations of the SDK register it alike.
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";

const steps = 3;

const textResult = (text) => ({ content: [{ type: "text", text }] });

/** `requestOf` reads `_meta`, `signal` and `notify` from the context that the SDK gives a handler. */
export function withFeatures(server, requestOf) {
  server.registerTool("echo", { description: "Returns its text.", inputSchema: z.object({ text: z.string() }) }, ({ text }) => textResult(text));
  server.registerTool("slow", { description: "Works for ms milliseconds.", inputSchema: z.object({ ms: z.number() }) }, async ({ ms }, context) => {
    const { _meta, signal, notify } = requestOf(context);
    const progressToken = _meta?.progressToken;
    for (let progress = 1; progress <= steps; progress++) {
      if (progressToken !== undefined) {
        await notify({ method: "notifications/progress", params: { progressToken, progress, total: steps } });
      }
      await sleep(ms / steps, undefined, { signal });
    }
    return textResult("done");
  });
  server.registerResource("note", "fixture://note", { mimeType: "text/plain" }, (uri) => ({ contents: [{ uri: uri.href, text: "A note." }] }));
  server.registerPrompt("greet", {}, () => ({ messages: [{ role: "user", content: { type: "text", text: "Say hello." } }] }));
  return server;
}
