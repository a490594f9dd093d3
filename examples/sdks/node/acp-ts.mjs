// An Agent Client Protocol agent on @agentclientprotocol/sdk.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import { agent, methods, ndJsonStream, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";

const options = [
  { optionId: "allow", name: "Allow", kind: "allow_once" },
  { optionId: "reject", name: "Reject", kind: "reject_once" },
];
const sessions = new Map();
let mayWrite = false;

const report = (editor, sessionId, update) => editor.notify(methods.client.session.update, { sessionId, update });

async function write(editor, sessionId, path, content) {
  const toolCallId = randomUUID();
  await report(editor, sessionId, { sessionUpdate: "tool_call", toolCallId, title: `Write ${path}`, kind: "edit", status: "pending" });
  const { outcome } = await editor.request(methods.client.session.requestPermission, { sessionId, toolCall: { toolCallId }, options });
  let status = "failed";
  if (outcome.outcome === "selected" && outcome.optionId === "allow" && mayWrite) {
    status = await editor.request(methods.client.fs.writeTextFile, { sessionId, path, content }).then(() => "completed", () => "failed");
  }
  await report(editor, sessionId, { sessionUpdate: "tool_call_update", toolCallId, status });
}

async function turn(editor, sessionId, text, signal) {
  const [, path, content] = /^write (\S+) (.*)$/s.exec(text) ?? [];
  if (path) return write(editor, sessionId, path, content);
  await report(editor, sessionId, { sessionUpdate: "agent_message_chunk", content: { type: "text", text } });
  if (text.startsWith("slow") && !signal.aborted) await once(signal, "abort");
}

async function prompt({ params, client }) {
  const session = sessions.get(params.sessionId);
  if (!session) throw new Error(`no session ${params.sessionId}`);
  session.turn?.abort();
  const { signal } = (session.turn = new AbortController());
  try {
    await turn(client, params.sessionId, params.prompt.map((block) => block.text ?? "").join(""), signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  }
  return { stopReason: signal.aborted ? "cancelled" : "end_turn" };
}

agent({ name: "acp-ts" })
  .onRequest(methods.agent.initialize, ({ params }) => {
    mayWrite = params.clientCapabilities?.fs?.writeTextFile ?? false;
    return { protocolVersion: PROTOCOL_VERSION, agentCapabilities: {} };
  })
  .onRequest(methods.agent.session.new, () => {
    const sessionId = randomUUID();
    sessions.set(sessionId, {});
    return { sessionId };
  })
  .onRequest(methods.agent.session.prompt, prompt)
  .onNotification(methods.agent.session.cancel, ({ params }) => sessions.get(params.sessionId)?.turn?.abort())
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
