// Runs in the page. Every contender takes and returns Float32Arrays, so copies are counted.

import type * as Wasm from "@tensorflow/tfjs-backend-wasm";
import type * as Tf from "@tensorflow/tfjs-core";
import type * as Ort from "onnxruntime-web";
import type { AttentionInput } from "../../www/element/types";

declare const ort: typeof Ort;
declare const tf: typeof Tf & { wasm: typeof Wasm };

export type Contender = (input: AttentionInput) => Float32Array | Promise<Float32Array>;

export const SCRIPTS = {
  ours: ["/dist/point-attention.js"],
  onnxruntime: ["/peers/onnxruntime-web/dist/ort.wasm.min.js"],
  tfjs: [
    "/peers/@tensorflow/tfjs-core/dist/tf-core.es2017.min.js",
    "/peers/@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js",
  ],
};

export async function loadScripts(addresses: string[]): Promise<void> {
  for (const src of addresses) {
    await new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });
  }
}

/**
 * The peers store all their scores, which at 16,384 points would take gigabytes at once, and
 * onnxruntime overflows an integer at 4,096² × 64.
 */
function inSlices(contender: Contender): Contender {
  return async (input) => {
    const { q, k, dk, dv } = input;
    const rows = Math.floor(Math.min(2 ** 24 / (k.length / dk), 2 ** 28 / k.length));
    if (q.length <= rows * dk) return contender(input);
    const y = new Float32Array((q.length / dk) * dv);
    for (let row = 0; row * dk < q.length; row += rows) {
      y.set(await contender({ ...input, q: q.subarray(row * dk, (row + rows) * dk) }), row * dv);
    }
    return y;
  };
}

export async function onnxruntime(form: string, d: number): Promise<Contender> {
  ort.env.wasm.numThreads = 1;
  const model = await (await fetch(`/model/${form}/${d}`)).arrayBuffer();
  const session = await ort.InferenceSession.create(model, { executionProviders: ["wasm"] });
  return inSlices(async ({ q, k, v, dk, dv }) => {
    const tensor = (data: Float32Array, cols: number): Ort.Tensor =>
      new ort.Tensor(data, [1, data.length / cols, cols]);
    const { y } = await session.run({ q: tensor(q, dk), k: tensor(k, dk), v: tensor(v, dv) });
    return y.data as Float32Array;
  });
}

export async function tensorflow(): Promise<Contender> {
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  tf.wasm.setWasmPaths("/peers/@tensorflow/tfjs-backend-wasm/dist/");
  await tf.setBackend("wasm");
  return inSlices(({ q, k, v, dk, dv }) =>
    tf.tidy(() => {
      const tensor = (data: Float32Array, cols: number): Tf.Tensor =>
        tf.tensor2d(data, [data.length / cols, cols]);
      // An explicit transpose, since matMul's own `transposeB` takes a slower path.
      const scores = tf.matMul(
        tf.mul(tensor(q, dk), 1 / Math.sqrt(dk)),
        tf.transpose(tensor(k, dk)),
      );
      return tf.matMul(tf.softmax(scores), tensor(v, dv)).dataSync() as Float32Array;
    }),
  );
}

/** In doubles throughout, so this is both the plain contender and the reference. */
export function plain({ q, k, v, dk, dv, temperature = 1 }: AttentionInput): Float64Array {
  const scores = new Float64Array(k.length / dk);
  const y = new Float64Array((q.length / dk) * dv);
  const scale = 1 / (Math.sqrt(dk) * Number(temperature));
  for (let i = 0; i < q.length / dk; i++) {
    let max = Number.NEGATIVE_INFINITY;
    for (let j = 0; j < scores.length; j++) {
      let dot = 0;
      for (let r = 0; r < dk; r++) dot += q[i * dk + r] * k[j * dk + r];
      scores[j] = dot;
      if (dot > max) max = dot;
    }
    let sum = 0;
    for (let j = 0; j < scores.length; j++) {
      const weight = Math.exp((scores[j] - max) * scale);
      sum += weight;
      for (let c = 0; c < dv; c++) y[i * dv + c] += weight * v[j * dv + c];
    }
    for (let c = 0; c < dv; c++) y[i * dv + c] /= sum;
  }
  return y;
}
