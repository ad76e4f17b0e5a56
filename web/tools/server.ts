// A plain file server on loopback. It sends no special headers, since a web host may not either.
import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

import sirv from "sirv";

import { site } from "./paths.ts";

/** True if it has dealt with the request. */
export type Override = (request: IncomingMessage, response: ServerResponse) => boolean;

/** Port 0 is any free one. */
export async function startServer(
  port: number,
  override?: Override,
): Promise<{ server: Server; address: string }> {
  const files = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    if (!override?.(request, response)) files(request, response);
  }).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/` };
}
