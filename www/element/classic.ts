// The entry of the classic script.

import * as api from "./index";

/** The function in which scripts/build.ts wraps this bundle. Saved pages embed its source. */
declare const pointAttentionScript: () => void;

globalThis.PointAttention = Object.defineProperty(
  { ...api },
  Symbol.for("point-attention.script"),
  {
    value: pointAttentionScript,
  },
);
