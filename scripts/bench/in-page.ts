// The measurements, as they run in the page.

import type { AttentionInput } from "../../www/element/types";
import { type Contender, loadScripts, onnxruntime, plain, SCRIPTS, tensorflow } from "./contenders";
import { median } from "./median";

export * from "./in-page-frames";

const ROUNDS = 7;
const SAMPLE_MILLISECONDS = 60;

export type Shape = [n: number, dk: number, dv: number];
export type Timings = Record<string, { nanoseconds: number; error: number }>;

function standardNormal([n, dk, dv]: Shape): AttentionInput {
  let state = 2017;
  const uniform = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const normal = (): number =>
    Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const [q, k, v] = [dk, dk, dv].map((cols) => Float32Array.from({ length: n * cols }, normal));
  return { q, k, v, dk, dv };
}

/** Nanoseconds a pair, as the median of rounds in which all contenders take turns. */
export async function kernel(shape: Shape): Promise<Timings> {
  await loadScripts(Object.values(SCRIPTS).flat());
  await PointAttention.ready;
  const input = standardNormal(shape);
  const contenders: Record<string, Contender> = {
    ours: PointAttention.attention,
    cold: (it) => PointAttention.attention({ ...it, temperature: 0.05 }),
  };
  for (const form of ["graph", "Attention", "MultiHeadAttention"]) {
    contenders[`ORT ${form}`] = await onnxruntime(form, input.dk);
  }
  contenders["TF.js"] = await tensorflow();
  contenders.JS = (it) => Float32Array.from(plain(it));
  const [exact, exactCold] = [1, 0.05].map((temperature) => plain({ ...input, temperature }));
  const samples: Record<string, number[]> = {};
  const timings: Timings = {};
  // Round 0 warms up, and gives the result that is checked.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      // Plain JavaScript is several times slower than any other, and would take minutes.
      if (name === "JS" && round > 1) continue;
      const began = performance.now();
      let calls = 0;
      let y: Float32Array;
      do {
        y = await contender(input);
        calls++;
      } while (performance.now() - began < SAMPLE_MILLISECONDS * (round ? 1 : 4));
      const nanoseconds = ((performance.now() - began) * 1e6) / calls / shape[0] ** 2;
      samples[name] = round ? [...samples[name], nanoseconds] : [];
      const reference = name === "cold" ? exactCold : exact;
      const error = reference.reduce((worst, x, i) => Math.max(worst, Math.abs(x - y[i])), 0);
      timings[name] = { nanoseconds: median(samples[name]), error };
    }
  }
  return timings;
}

/** Milliseconds from asking for the script to the first picture, or to a peer's first result. */
export async function start(who: keyof typeof SCRIPTS): Promise<number> {
  const input = standardNormal([127, 4, 3]);
  const began = performance.now();
  await loadScripts(SCRIPTS[who]);
  if (who === "ours")
    await document.body.appendChild(document.createElement("point-attention")).ready;
  else await (await (who === "tfjs" ? tensorflow() : onnxruntime("graph", 4)))(input);
  return performance.now() - began;
}
