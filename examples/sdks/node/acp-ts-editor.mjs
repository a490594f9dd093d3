// An Agent Client Protocol client on @agentclientprotocol/sdk. The agent is whoever holds its stdio.
import { constants } from "node:fs";
import { readFile, realpath, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { Readable, Writable } from "node:stream";
import { client, methods, ndJsonStream, PROTOCOL_VERSION, RequestError } from "@agentclientprotocol/sdk";

const [folderArgument, text = "hello"] = process.argv.slice(2);
if (!folderArgument) {
  console.error("usage: acp-ts-editor.mjs FOLDER [PROMPT]");
  process.exit(2);
}
const folder = await realpath(folderArgument);

// Links among the parents are resolved here. O_NOFOLLOW refuses a link in the last place.
async function confined(path) {
  const absolute = resolve(folder, path);
  const parent = await realpath(dirname(absolute)).catch(() => undefined);
  if (parent === undefined || !join(parent, sep).startsWith(join(folder, sep))) {
    throw RequestError.invalidParams({ path }, "not in the session's folder");
  }
  return join(parent, basename(absolute));
}

function grant({ params }) {
  const option = params.options.find(({ kind }) => kind.startsWith("allow")) ?? params.options[0];
  return { outcome: option ? { outcome: "selected", optionId: option.optionId } : { outcome: "cancelled" } };
}

async function read({ params }) {
  return { content: await readFile(await confined(params.path), { encoding: "utf8", flag: constants.O_RDONLY | constants.O_NOFOLLOW }) };
}

async function write({ params }) {
  await writeFile(await confined(params.path), params.content, { flag: constants.O_WRONLY | constants.O_CREAT | constants.O_TRUNC | constants.O_NOFOLLOW });
  return {};
}

async function converse(agent) {
  await agent.request(methods.agent.initialize, {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: { fs: { readTextFile: true, writeTextFile: true } },
  });
  return agent.buildSession(folder).withSession((session) => session.prompt(text));
}

await client({ name: "acp-ts-editor" })
  .onRequest(methods.client.session.requestPermission, grant)
  .onRequest(methods.client.fs.readTextFile, read)
  .onRequest(methods.client.fs.writeTextFile, write)
  .connectWith(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)), converse);
