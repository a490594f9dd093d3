import { once } from "node:events";
import { createServer } from "node:http";

/** Listens on a free loopback port, serves what `routes` returns for the URL of `path`, and prints that URL. */
export async function serve(path, routes) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const endpoint = `http://127.0.0.1:${server.address().port}${path}`;
  server.on("request", routes(endpoint));
  console.log(endpoint);
}
