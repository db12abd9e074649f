import { z } from "zod";
import type { GatewayEvent } from "./api/events.ts";
import type { Bridge, DesktopState } from "./bridge.ts";

/** What the main process sends to the window, by channel. */
export interface Pushes {
  event: GatewayEvent;
  state: DesktopState;
  navigate: string;
}

/** What the window asks of the main process: the bridge without its listeners. */
export type Invocations = Omit<Bridge, `on${string}`>;

const callInput = z.strictObject({
  params: z.record(z.string(), z.unknown()).optional(),
  query: z.record(z.string(), z.unknown()).optional(),
  body: z.unknown().optional(),
});
export type CallInput = z.infer<typeof callInput>;

/** Each channel's arguments. A bridge method that is missing here fails to compile. */
export const IPC_ARGUMENTS = {
  call: z.tuple([z.string(), callInput.optional()]),
  getState: z.tuple([]),
  retryGateway: z.tuple([z.int().min(1).max(65_535).optional()]),
  setStartAtLogin: z.tuple([z.boolean()]),
  markSeen: z.tuple([z.string()]),
  openLogs: z.tuple([]),
  installCommand: z.tuple([]),
} satisfies Record<keyof Invocations, z.ZodTuple>;

export type IpcHandlers = {
  [Channel in keyof Invocations]: (...args: z.output<(typeof IPC_ARGUMENTS)[Channel]>) => ReturnType<Bridge[Channel]>;
};
