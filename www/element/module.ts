// Starts the WebAssembly that is packed inside the bundle.

import { packedWasm } from "#assets";
import init, { onPanic } from "#bindings";

export interface Failure {
  kind: "blocked" | "trapped";
  detail: string;
}

export const status: { started: boolean; failure?: Failure } = { started: false };
/** Fires "failure" once `status.failure` is set. */
export const failures = new EventTarget();

function fail(failure: Failure): void {
  status.failure ??= failure;
  failures.dispatchEvent(new Event("failure"));
}

/** A response, so that the browser compiles while it unpacks. */
function unpackWasm(): Response {
  const characters = atob(packedWasm);
  const gzip = new Uint8Array(characters.length);
  for (let i = 0; i < gzip.length; i++) gzip[i] = characters.charCodeAt(i);
  const unzipped = new Response(gzip).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped, { headers: { "Content-Type": "application/wasm" } });
}

async function start(): Promise<void> {
  try {
    await init({ module_or_path: unpackWasm() });
  } catch (error) {
    fail({ kind: "blocked", detail: String(error) });
    throw new Error(`WebAssembly could not start: ${error}`);
  }
  onPanic((detail: string) => fail({ kind: "trapped", detail }));
  status.started = true;
}

export const ready: Promise<void> = start();
// Figures show the failure themselves, so it is handled even if nobody awaits this.
ready.catch(() => {});

export function assertRunning(): void {
  if (status.failure)
    throw new Error(`WebAssembly is ${status.failure.kind}: ${status.failure.detail}`);
  if (!status.started) throw new Error("Not started yet: await PointAttention.ready first.");
}
