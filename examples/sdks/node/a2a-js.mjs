// An A2A 1.0 agent on @a2a-js/sdk.
import { randomUUID } from "node:crypto";
import { Artifact, Message, Task, TaskState } from "@a2a-js/sdk";
import * as server from "@a2a-js/sdk/server";
import * as middleware from "@a2a-js/sdk/server/express";
import { cardBasics, serveAgent, workSlowly } from "./a2a-agent.mjs";

const { AgentEvent } = server;
const openTasks = new Map();

const agentMessage = (text, ids) => Message.fromJSON({ messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }], ...ids });
const status = (state, message) => ({ state, message, timestamp: new Date().toISOString() });

async function execute({ taskId, contextId, task, userMessage }, bus) {
  const text = userMessage.parts.map(({ content }) => (content?.$case === "text" ? content.value : "")).join("");
  const asked = (word) => !task && text.startsWith(word);
  const enter = (state, message) => bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status: status(state, message) }));
  if (asked("direct")) {
    bus.publish(AgentEvent.message(agentMessage(text, { contextId })));
    return;
  }

  // This SDK documents that a follow-up, too, begins with the Task.
  bus.publish(AgentEvent.task(task ?? { ...Task.fromJSON({ id: taskId, contextId }), status: status(TaskState.TASK_STATE_SUBMITTED), history: [userMessage] }));
  enter(TaskState.TASK_STATE_WORKING);
  const work = new AbortController();
  openTasks.set(taskId, { contextId, work });
  if (asked("ask")) {
    enter(TaskState.TASK_STATE_INPUT_REQUIRED, agentMessage("What next?", { taskId, contextId }));
  } else if (!asked("slow") || (await workSlowly(work.signal))) {
    const artifact = Artifact.fromJSON({ artifactId: randomUUID(), parts: [{ text }] });
    bus.publish(AgentEvent.artifactUpdate({ taskId, contextId, artifact, append: false, lastChunk: true }));
    enter(TaskState.TASK_STATE_COMPLETED);
    openTasks.delete(taskId);
  }
}

async function cancelTask(taskId, bus) {
  const open = openTasks.get(taskId);
  if (!openTasks.delete(taskId)) return;
  open.work.abort();
  bus.publish(AgentEvent.statusUpdate({ taskId, contextId: open.contextId, status: status(TaskState.TASK_STATE_CANCELED) }));
}

await serveAgent(server, middleware, { execute, cancelTask }, (url) => ({
  ...cardBasics,
  name: "a2a-js",
  supportedInterfaces: [{ url, protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
}));
