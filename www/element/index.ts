// The public JavaScript interface. types.ts describes it, and ships as its declarations.

import * as bindings from "#bindings";
import { asBytes } from "./bytes";
import { defineElement } from "./element";
import { languageAround } from "./language";
import { assertRunning, ready as started } from "./module";
import type { AttentionInput, CloudFile, FileData } from "./types";

export type * from "./types";

export const ready: Promise<void> = started;

export function attention({ q, k, v, dk, dv, temperature = 1 }: AttentionInput): Float32Array {
  assertRunning();
  for (const [name, matrix] of Object.entries({ q, k, v })) {
    if (matrix?.[Symbol.toStringTag] !== "Float32Array") {
      throw new TypeError(`${name} must be a Float32Array`);
    }
  }
  for (const [name, width] of Object.entries({ dk, dv })) {
    if (!Number.isInteger(width) || width < 1 || width >= 2 ** 31) {
      throw new RangeError(`wrong shape: ${name} must be a positive whole number, not ${width}`);
    }
  }
  const t = temperature === "inf" ? Number.POSITIVE_INFINITY : temperature;
  if (typeof t !== "number") throw new TypeError("the temperature must be a number");
  return bindings.attention(q, k, v, dk, dv, t);
}

export function readCloud(data: FileData, name = "cloud"): CloudFile {
  assertRunning();
  const language = languageAround(globalThis.document?.documentElement);
  return bindings.readCloud(asBytes(data), String(name), language);
}

if (globalThis.customElements && !customElements.get("point-attention")) defineElement();
