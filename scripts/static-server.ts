import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";

export interface Site {
  url: string;
  server: Server;
}

/** Serves on loopback, on `port` or, if that is taken, on any free one. */
export async function listen(handler: RequestListener, port = 0): Promise<Site> {
  const server = createServer(handler);
  await new Promise<void>((resolve, reject) => {
    server.once("listening", resolve).once("error", () => {
      server.once("error", reject).listen(0, "127.0.0.1");
    });
    server.listen(port, "127.0.0.1");
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, server };
}
