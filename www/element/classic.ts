// The entry of the classic script. A second copy on a page leaves the first in place.

import * as api from "./index";

if (!Object.hasOwn(globalThis, "PointAttention")) {
  Object.assign(globalThis, { PointAttention: { ...api } });
}
