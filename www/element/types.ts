type Rows = number[][];
type Model = "alone" | "mean" | "max" | "attention" | "induced";

/** A setting has one name, as attribute, URL parameter, control `name` and key of `set`. */
export interface Settings {
  scene: "chair" | "table" | "few" | "crowd" | "three" | "travel" | "room" | "file";
  src: string;
  item: number;
  points: number | "auto";
  up: "z" | "y" | "x" | "-z" | "-y" | "-x";
  room: number;
  chairs: 1 | 2 | 3;
  seat: number | "auto";
  model: "none" | Model;
  rivals: string;
  seed: number;
  trained: number;
  layer: number;
  head: number;
  rule: "height" | "nearby" | "mirror" | "random";
  score: "dot" | "distance";
  weighting: "softmax" | "softplus" | "signed";
  wq: string;
  wk: string;
  wv: string;
  scores: string;
  values: string;
  query: number | "auto";
  other: number | "auto";
  probe: string;
  arrow: string;
  temperature: number | "inf";
  shuffle: number;
  extra: "none" | "position" | "causal";
  forget: "nothing" | "values" | "extra";
  turn: number;
  summary: "attention" | "max" | "mean" | "constant";
  heads: string;
  dk: number;
  step: "all" | "features" | "queries" | "keys" | "values" | "scores" | "weights" | "output";
  yaw: number;
  pitch: number;
  panels: string;
  controls: string;
  lang: "auto" | "zh-TW" | "en";
  theme: "auto" | "light" | "dark";
}

/** Lists and matrices may be arrays. `null` restores a default. */
export type SettingChanges = {
  [Name in keyof Settings]?:
    | Settings[Name]
    | (string extends Settings[Name] ? readonly (string | number)[] | Rows : never)
    | null;
};

/** Plain data. Every array is in the current list order, and empty where the figure has none. */
export interface Snapshot {
  settings: Settings;
  /** Identities, counted from 1. */
  ids: number[];
  /** `null` for a file without labels. */
  labels: string[] | null;
  /** As given with own arrays, or else `null`. */
  names: string[] | null;
  /** Centred and scaled, as drawn. */
  points: Rows;
  features: Rows;
  wq: Rows;
  wk: Rows;
  wv: Rows;
  /** With own arrays or a model: the query's q, and the chosen head's K and V. Otherwise `null`. */
  q: number[] | null;
  k: Rows | null;
  v: Rows | null;
  /** The querying point's identity, or `null` while a probe asks. */
  query: number | null;
  /** The query's row of S, before the temperature. A masked key has `-Infinity`. */
  scores: number[];
  weights: number[];
  output: number[];
  /** max |A(PH) − P A Pᵀ| and max |Y(PH) − P Y|. */
  defect: { weights: number; output: number };
  /** `null` without a model. */
  learning: {
    /** From 0 to 1, on the held-out rooms at the current temperature. */
    accuracy: number;
    /** The mean cross-entropy there. */
    loss: number;
    parameters: number;
    predictions: ("leg" | "seat" | "back")[];
  } | null;
}

/** Row-major matrices. */
export interface AttentionInput {
  q: Float32Array;
  k: Float32Array;
  v: Float32Array;
  dk: number;
  dv: number;
  /** From 0 to `Infinity`. The default is 1. */
  temperature?: number | "inf";
}

export interface CloudFile {
  /** x, y, z as stored, in file order. For a mesh, its vertices. */
  points: Float64Array;
  labels: string[] | null;
  /** Rows left out for missing or non-finite coordinates. */
  skipped: number;
  notices: string[];
}

export type FileData = ArrayBufferView | ArrayBuffer | string;

type Row = ArrayLike<number>;
/** A matrix, perhaps with heads, or layers and heads, in front. */
type Stack<Entries> = readonly Entries[] | readonly Entries[][] | readonly Entries[][][];

/** Own attention, used as given: `q` and `k`, or else `weights`. */
export interface AttentionArrays {
  q?: Stack<Row>;
  k?: Stack<Row>;
  weights?: Stack<Row>;
  v?: Stack<Row>;
  /** True where a query may consult a key. */
  mask?: Stack<Row | readonly boolean[]> | readonly boolean[];
  /** Two or three coordinates a key, only for drawing. */
  points?: readonly Row[];
  names?: readonly string[];
  labels?: readonly (string | number)[];
  /** With either of these, or with more or fewer queries than keys, it is cross-attention. */
  query_names?: readonly string[];
  query_points?: readonly Row[];
}

export interface PointAttentionElement extends HTMLElement {
  /** Resolves when the first picture is drawn, or the first error shown. */
  readonly ready: Promise<void>;
  /** Resolves once drawn, and trained if it asks for that. Rejects, changing nothing, on a bad value. */
  set(changes: SettingChanges): Promise<void>;
  /** As a dropped file, but never stood up. Rejects with the error that the figure shows. */
  load(data: FileData | AttentionArrays, name?: string): Promise<void>;
  snapshot(): Snapshot;
  /** A snapshot's settings, without the cost of its arrays. */
  getSettings(): Settings;
  /** The visible panels. */
  toSVG(): string;
  /** The cloud as shown, before `turn`, in the order of its identities. */
  toCSV(): string;
  /** Own arrays as a NumPy archive, or `null` if none are on show. */
  toNPZ(): Uint8Array | null;
  /** The model's weights as a NumPy archive, or `null` without a model. */
  weightsToNPZ(): Uint8Array | null;
}

/** The module's exports, and the classic script's global. */
export interface PointAttentionApi {
  /** Resolves when `attention` and `readCloud` can be called. */
  readonly ready: Promise<void>;
  /** Y = softmax(Q Kᵀ / (√dk · T)) V, row-major. Throws an Error that names the cause. */
  attention(input: AttentionInput): Float32Array;
  /** Reads a point cloud file. Throws an Error that names the cause. */
  readCloud(data: FileData, name?: string): CloudFile;
}

declare global {
  var PointAttention: PointAttentionApi;

  interface HTMLElementTagNameMap {
    "point-attention": PointAttentionElement;
  }
  interface GlobalEventHandlersEventMap {
    attentionchange: CustomEvent<{ settings: Settings }>;
  }
}
