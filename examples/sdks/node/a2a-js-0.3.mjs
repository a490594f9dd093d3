// An A2A 0.3 agent on @a2a-js/sdk.
import { randomUUID } from "node:crypto";
import * as server from "a2a-js-sdk-0.3/server";
import * as middleware from "a2a-js-sdk-0.3/server/express";
import { cardBasics, serveAgent, workSlowly } from "./a2a-agent.mjs";

const slowTasks = new Map();

const agentMessage = (text, ids) => ({ kind: "message", messageId: randomUUID(), role: "agent", parts: [{ kind: "text", text }], ...ids });
const status = (state, message) => ({ state, message, timestamp: new Date().toISOString() });

async function survivesSlowWork(taskId) {
  const work = new AbortController();
  slowTasks.set(taskId, work);
  return workSlowly(work.signal).finally(() => slowTasks.delete(taskId));
}

async function execute({ taskId, contextId, task, userMessage }, bus) {
  const text = userMessage.parts.map((part) => (part.kind === "text" ? part.text : "")).join("");
  const asked = (word) => !task && text.startsWith(word);
  const enter = (state, message) => bus.publish({ kind: "status-update", taskId, contextId, status: status(state, message), final: state !== "working" });
  if (asked("direct")) {
    bus.publish(agentMessage(text, { contextId }));
    bus.finished();
    return;
  }

  if (!task) {
    bus.publish({ kind: "task", id: taskId, contextId, status: status("submitted"), history: [userMessage] });
  }
  enter("working");
  if (asked("ask")) {
    enter("input-required", agentMessage("What next?", { taskId, contextId }));
  } else if (asked("slow") && !(await survivesSlowWork(taskId))) {
    enter("canceled");
  } else {
    bus.publish({ kind: "artifact-update", taskId, contextId, artifact: { artifactId: randomUUID(), parts: [{ kind: "text", text }] } });
    enter("completed");
  }
  bus.finished();
}

const cancelTask = async (taskId) => slowTasks.get(taskId)?.abort();

await serveAgent(server, middleware, { execute, cancelTask }, (url) => ({
  ...cardBasics,
  name: "a2a-js-0.3",
  url,
  preferredTransport: "JSONRPC",
  protocolVersion: "0.3.0",
}));
