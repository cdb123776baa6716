// How soon the first picture comes. No debugger is attached, since one slows each contender's start
// by a different amount.

import { head, row } from "./harness";
import { median } from "./median";
import { inPlainPages } from "./plain-browser";

const ROUNDS = 21;
const CONTENDERS = ["ours", "tfjs", "onnxruntime"] as const;

export async function start(): Promise<void> {
  head(
    "From requesting the script, in milliseconds",
    "our first picture",
    "TF.js's first result",
    "ORT's first result",
    "ours / TF.js",
  );
  const turns = Array.from({ length: ROUNDS }, () => CONTENDERS).flat();
  const times = await inPlainPages(turns.map((who) => `bench.start("${who}")`));
  const [ours, tfjs, onnxruntime] = CONTENDERS.map((who) =>
    median(times.filter((_, turn) => turns[turn] === who)),
  );
  row(...[ours, tfjs, onnxruntime].map((time) => time.toFixed(0)), `${(ours / tfjs).toFixed(2)}×`);
}
