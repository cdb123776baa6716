import type { FileData } from "./types";

/** Text or a buffer as bytes. All else passes on, for Rust to refuse in the reader's language. */
export function asBytes(data: FileData): unknown {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return Object.prototype.toString.call(data) === "[object ArrayBuffer]"
    ? new Uint8Array(data)
    : data;
}
