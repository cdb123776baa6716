type Rows = number[][];

/** A setting has one name, as attribute, URL parameter, control `name` and key of `set`. */
export interface Settings {
  scene: "chair" | "table" | "few" | "three" | "file";
  src: string;
  points: number | "auto";
  up: "z" | "y";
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
  temperature: number | "inf";
  shuffle: number;
  extra: "none" | "position" | "causal";
  forget: "nothing" | "values" | "extra";
  turn: number;
  summary: "attention" | "max" | "mean" | "constant";
  heads: string;
  dk: number;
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

/** Plain data. Every array is in the current list order. */
export interface Snapshot {
  settings: Settings;
  /** Identities, counted from 1. */
  ids: number[];
  /** `null` for a file without labels. */
  labels: string[] | null;
  /** Centred and scaled, as drawn. */
  points: Rows;
  features: Rows;
  wq: Rows;
  wk: Rows;
  wv: Rows;
  /** The querying point's identity, or `null` while a probe asks. */
  query: number | null;
  /** The query's row of S, before the temperature. A masked key has `-Infinity`. */
  scores: number[];
  weights: number[];
  output: number[];
  /** max |A(PH) − P A Pᵀ| and max |Y(PH) − P Y|. */
  defect: { weights: number; output: number };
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

export interface PointAttentionElement extends HTMLElement {
  /** Resolves when the first picture is drawn, or the first error shown. */
  readonly ready: Promise<void>;
  /** Resolves once drawn. Rejects, changing nothing, on a bad value. */
  set(changes: SettingChanges): Promise<void>;
  /** As a dropped file. Rejects with the error that the figure shows. */
  load(data: FileData, name?: string): Promise<void>;
  snapshot(): Snapshot;
  /** A snapshot's settings, without the cost of its arrays. */
  getSettings(): Settings;
  /** The visible panels. */
  toSVG(): string;
  /** The cloud as shown, before `turn`, in the order of its identities. */
  toCSV(): string;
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
