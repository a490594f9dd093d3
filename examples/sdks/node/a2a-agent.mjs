// What both A2A agents share: the card's common fields, the routes and the slow work.
import { setTimeout as sleep } from "node:timers/promises";
import express from "express";
import { serve } from "./loopback.mjs";

const slowMilliseconds = 5000;

export const cardBasics = {
  description: "Echoes text.",
  version: "1.0.0",
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills: [{ id: "echo", name: "Echo", description: "Echoes text.", tags: ["echo"] }],
};

/** Resolves to whether the work ran to its end. */
export const workSlowly = (signal) => sleep(slowMilliseconds, true, { signal }).catch(() => false);

/** `server` and `middleware` are one SDK version's `server` and `server/express` modules. */
export function serveAgent(server, middleware, executor, cardAt) {
  return serve("/a2a", (endpoint) => {
    const requestHandler = new server.DefaultRequestHandler(cardAt(endpoint), new server.InMemoryTaskStore(), executor);
    return express()
      .use("/.well-known/agent-card.json", middleware.agentCardHandler({ agentCardProvider: requestHandler }))
      .use("/a2a", middleware.jsonRpcHandler({ requestHandler, userBuilder: middleware.UserBuilder.noAuthentication }));
  });
}
