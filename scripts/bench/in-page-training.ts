// Runs in the page, as a module of its own, so that other parts do not load jax-js.

import { loadScripts, SCRIPTS } from "./contenders";
import { BATCH, type Batch, jaxJs, tensorflowJs } from "./peer-models";

const STEPS = 1000;
/** The peers are timed on fewer steps, after their compilers have warmed up. */
const [WARM_UP, PEER_STEPS] = [20, 100];

export type Who = "ours" | "jax-js" | "TF.js";

async function mount(attributes: string): Promise<HTMLElementTagNameMap["point-attention"]> {
  await loadScripts(SCRIPTS.ours);
  document.body.innerHTML = `<point-attention scene="room" ${attributes}></point-attention>`;
  const figure = document.querySelector("point-attention");
  if (!figure) throw new Error("There is no figure.");
  await figure.ready;
  return figure;
}

/** Made before the clock starts, which ours are not. */
async function batches(count: number): Promise<Batch[]> {
  const figure = await mount(`points="${BATCH[1]}" panels="none"`);
  const all = [];
  for (let batch = 0; batch < count; batch++) {
    const [features, truth]: number[][] = [[], []];
    for (let room = 1; room <= BATCH[0]; room++) {
      await figure.set({ room: batch * BATCH[0] + room });
      const { features: h, labels } = figure.snapshot();
      features.push(...h.flat());
      truth.push(
        ...(labels ?? []).flatMap((label) =>
          ["leg", "seat", "back"].map((it) => Number(it === label)),
        ),
      );
    }
    all.push({ features: Float32Array.from(features), truth: Float32Array.from(truth) });
  }
  return all;
}

export async function millisecondsAStep(who: Who): Promise<number> {
  if (who === "ours") {
    const figure = await mount('model="attention"');
    const began = performance.now();
    await figure.set({ trained: STEPS });
    return (performance.now() - began) / STEPS;
  }
  const data = await batches(10);
  const step = await (who === "jax-js" ? jaxJs : tensorflowJs)();
  let [began, loss] = [0, Number.NaN];
  for (let i = 0; i < WARM_UP + PEER_STEPS; i++) {
    if (i === WARM_UP) began = performance.now();
    loss = await step(data[i % data.length], i + 1);
  }
  // Guessing loses ln 3.
  if (!(loss < 0.8)) throw new Error(`${who} did not learn: its loss is ${loss}.`);
  return (performance.now() - began) / PEER_STEPS;
}
