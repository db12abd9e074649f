import { once } from "node:events";
import { type AddressInfo, createServer, type Server, type Socket } from "node:net";

const DRAWS = 5;

const isTaken = (error: unknown) => (error as NodeJS.ErrnoException).code === "EADDRINUSE";

export interface Listening {
  port: number;
  close(): void;
}

/**
 * Makes `server` take the connections to both addresses that `localhost` leads to, or to 127.0.0.1 alone where there is
 * no IPv6. A port that another program has on either is in use, since that program would get the agents' keys.
 */
export async function listenOnLoopback(server: Server, wanted: number, draws = DRAWS): Promise<Listening> {
  await once(server.listen(wanted, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const handOver = (socket: Socket) => server.emit("connection", socket);
  // The options are those of an HTTP server's own sockets.
  const second = createServer({ allowHalfOpen: true, noDelay: true }, handOver);
  try {
    await once(second.listen(port, "::1"), "listening");
  } catch (error) {
    if (isTaken(error)) {
      server.close();
      if (wanted || !draws) throw error;
      return listenOnLoopback(server, 0, draws - 1);
    }
  }
  return {
    port,
    close() {
      for (const listener of [server, second]) listener.close();
    },
  };
}

export const isPortFree = (port: number): Promise<boolean> =>
  listenOnLoopback(createServer(), port).then(
    ({ close }) => {
      close();
      return true;
    },
    () => false,
  );
