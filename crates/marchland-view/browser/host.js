// A static host of the plainest kind: no compression, and no headers but the type.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const SUB_PATH = "/games/mine/";

/** Serves a folder under a sub-path. `sent` has the bytes of each file that was fetched, and `refuses` may be set. */
export async function host(folder) {
  const site = { sent: new Map(), refuses: () => false };
  const server = createServer(async (request, response) => {
    const address = new URL(request.url, site.url).pathname.replace(/\/$/, "/index.html");
    const name = address.slice(SUB_PATH.length);
    const isOffered = address.startsWith(SUB_PATH) && !site.refuses(name);
    const bytes = isOffered && (await readFile(path.join(folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    site.sent.set(name, (site.sent.get(name) ?? 0) + bytes.length);
    response.writeHead(200, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  site.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  return site;
}
