// Runs in the page: the model `attention`, with its optimiser, in two peers.

import { defaultDevice, init, jit, nn, numpy as np, valueAndGrad } from "@jax-js/jax";
import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";

export const BATCH = [4, 120];
const SHAPES: [number, number][] = [
  [7, 16],
  [16, 16],
  [16, 16],
  [16, 16],
  [16, 16],
  [16, 32],
  [1, 32],
  [32, 16],
  [16, 3],
  [1, 3],
];

export interface Batch {
  features: Float32Array<ArrayBuffer>;
  /** One-hot. */
  truth: Float32Array<ArrayBuffer>;
}

/** Takes one step, and returns the loss before it. */
export type Step = (batch: Batch, step: number) => Promise<number>;

const firstWeights = ([rows, cols]: [number, number]): Float32Array<ArrayBuffer> =>
  Float32Array.from({ length: rows * cols }, () =>
    rows === 1 ? 0 : (Math.random() - 0.5) * Math.sqrt(12 / rows),
  );

/** With Adam's corrections folded in. */
function rateAt(step: number): number {
  const rate = (0.01 * Math.min(step / 30, 1)) / (1 + step / 300);
  return (rate * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
}

export async function jaxJs(): Promise<Step> {
  await init("wasm");
  defaultDevice("wasm");
  type A = np.Array;
  const mean = (x: A): A => x.mean(-1, { keepdims: true });
  const norm = (x: A): A => {
    const centred = x.ref.sub(mean(x));
    return centred.ref.div(np.sqrt(mean(np.square(centred)).add(1e-5)));
  };
  const loss = ([wIn, wq, wk, wv, wo, w1, b1, w2, wOut, bOut]: A[], h: A, truth: A): A => {
    let x = np.matmul(h, wIn);
    const u = norm(x.ref);
    const [q, k, v] = [np.matmul(u.ref, wq), np.matmul(u.ref, wk), np.matmul(u, wv)].map((it) =>
      it.reshape([...BATCH, 16]),
    );
    const a = nn.softmax(np.matmul(q.mul(0.25), k.transpose([0, 2, 1])));
    x = x.add(np.matmul(np.matmul(a, v).reshape([-1, 16]), wo));
    x = x.ref.add(np.matmul(nn.relu(np.matmul(norm(x), w1).add(b1)), w2));
    return nn
      .logSoftmax(np.matmul(norm(x), wOut).add(bOut))
      .mul(truth)
      .mean()
      .mul(-3);
  };
  const update = jit((state: A[][], h: A, truth: A, rate: A): [A, A[][]] => {
    const [value, gradients] = valueAndGrad(loss)(
      state.map(([w]) => w.ref),
      h,
      truth,
    );
    const length = np.sqrt(gradients.map((g) => np.square(g.ref).sum()).reduce((a, b) => a.add(b)));
    const clip = np.maximum(length, 1);
    const next = state.map(([w, m, s], i) => {
      const g = gradients[i].div(clip.ref);
      const [mean, square] = [
        m.mul(0.9).add(g.ref.mul(0.1)),
        s.mul(0.999).add(np.square(g).mul(0.001)),
      ];
      return [w.sub(mean.ref.mul(rate.ref).div(np.sqrt(square.ref).add(1e-8))), mean, square];
    });
    clip.dispose();
    rate.dispose();
    return [value, next];
  });
  let state = SHAPES.map((shape) => [
    np.array(firstWeights(shape), { shape }),
    np.zeros(shape),
    np.zeros(shape),
  ]);
  return async ({ features, truth }, step) => {
    const [h, wanted] = [np.array(features).reshape([-1, 7]), np.array(truth).reshape([-1, 3])];
    const [value, next] = update(state, h, wanted, np.array(rateAt(step)));
    state = next;
    return (await value.data())[0];
  };
}

export async function tensorflowJs(): Promise<Step> {
  tf.env().set("WASM_HAS_MULTITHREAD_SUPPORT", false);
  setWasmPaths("/peers/@tensorflow/tfjs-backend-wasm/dist/");
  await tf.setBackend("wasm");
  type T = tf.Tensor;
  const transposed = (x: T): T => tf.transpose(x, x.rank === 3 ? [0, 2, 1] : [1, 0]);
  // Its own gradient uses matMul's transpose flags, which take a much slower path.
  const product = tf.customGrad((...inputs) => {
    const [a, b, save] = inputs as [T, T, tf.GradSaveFunc];
    save([a, b]);
    const gradFunc = (d: T, [a, b]: T[]): T[] => [
      tf.matMul(d, transposed(b)),
      tf.matMul(transposed(a), d),
    ];
    return { value: tf.matMul(a, b), gradFunc };
  });
  const norm = (x: T): T => {
    const centred = tf.sub(x, tf.mean(x, -1, true));
    return tf.mul(centred, tf.rsqrt(tf.add(tf.mean(tf.square(centred), -1, true), 1e-5)));
  };
  const weights = SHAPES.map((shape) => tf.variable(tf.tensor(firstWeights(shape), shape)));
  const loss = (h: T, truth: T): tf.Scalar => {
    const [wIn, wq, wk, wv, wo, w1, b1, w2, wOut, bOut] = weights;
    let x = product(h, wIn);
    const u = norm(x);
    const [q, k, v] = [wq, wk, wv].map((w) => tf.reshape(product(u, w), [...BATCH, 16]));
    const a = tf.softmax(product(tf.mul(q, 0.25), transposed(k)));
    x = tf.add(x, product(tf.reshape(product(a, v), [-1, 16]), wo));
    x = tf.add(x, product(tf.relu(tf.add(product(norm(x), w1), b1)), w2));
    return tf.mul(tf.mean(tf.mul(tf.logSoftmax(tf.add(product(norm(x), wOut), bOut)), truth)), -3);
  };
  const adam = tf.train.adam(0.01);
  return async ({ features, truth }) =>
    tf.tidy(() => {
      const [h, wanted] = [tf.reshape(features, [-1, 7]), tf.reshape(truth, [-1, 3])];
      const { value, grads } = tf.variableGrads(() => loss(h, wanted), weights);
      const length = tf.sqrt(tf.addN(Object.values(grads).map((g) => tf.sum(tf.square(g)))));
      const clip = tf.maximum(length, 1);
      adam.applyGradients(
        Object.entries(grads).map(([name, g]) => ({ name, tensor: tf.div(g, clip) })),
      );
      return value.dataSync()[0];
    });
}
