import type { EndpointName } from "./api/endpoints.ts";
import type { FieldError } from "./api/errors.ts";
import type { GatewayEvent } from "./api/events.ts";

/** Errors lose their fields on the way through IPC, so a refusal travels as a value. */
export type CallResult =
  { ok: true; value: unknown } | { ok: false; status: number; message: string; details?: FieldError[] };

export interface DesktopMessage {
  /** Its subject. A newer message on it replaces this one. */
  id: string;
  /** With no full stop. */
  title: string;
  body: string;
  /** The page where the user can act on it. */
  route?: string;
}

export interface DesktopState {
  gateway: "starting" | "running" | "failed";
  /** What went wrong, and the remedy. */
  problem: string | null;
  /** False when the app is attached to a gateway that something else started. */
  hosted: boolean;
  url: string;
  startAtLogin: boolean;
  /** Those that the user has not seen yet. */
  messages: DesktopMessage[];
}

/** What the preload script exposes as `window.pith`. A browser has none, and uses HTTP instead. */
export interface Bridge {
  call(name: EndpointName, input?: unknown): Promise<CallResult>;
  onEvent(listener: (event: GatewayEvent) => void): () => void;
  getState(): Promise<DesktopState>;
  onState(listener: (state: DesktopState) => void): () => void;
  /** The tray or a notification asks for a page, by its route, such as `/filters`. */
  onNavigate(listener: (route: string) => void): () => void;
  /** Starts the gateway again, on another port if one is given. */
  retryGateway(port?: number): Promise<void>;
  setStartAtLogin(on: boolean): Promise<void>;
  markSeen(messageId: string): Promise<void>;
  openLogs(): Promise<void>;
  /** Puts the `pith` command on the PATH, and says what it did. */
  installCommand(): Promise<{ ok: boolean; message: string }>;
}
