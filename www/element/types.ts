type Rows = number[][];

/** A setting has one name, as attribute, URL parameter, control `name` and key of `set`. */
// biome-ignore format: generated
export interface Settings {
  // Generated settings: edit src/settings/table.rs, then run `make generate`.
  /** `few` is six lettered points, `crowd` five close together and one apart, `three` the worked example, `travel` the travel group, `room` a room of chairs, `sentence` a sentence, `file` the last file loaded. */
  scene: "chair" | "table" | "few" | "crowd" | "three" | "travel" | "room" | "sentence" | "file";
  /** A cloud or a file of arrays to fetch and show. */
  src: string;
  /** Which of a batch of clouds or of arrays is on show. */
  item: number;
  /** `auto` is 127 for the chair, 120 for the table, 216 for a room, and up to 1,024 from a file. Other scenes ignore it. */
  points: "auto" | number;
  /** A file's vertical axis. */
  up: "z" | "y" | "x" | "-z" | "-y" | "-x";
  /** Which room is on show. */
  room: number;
  /** In the room on show, and in training. */
  chairs: 1 | 2 | 3;
  /** The first chair's seat height, in percent of that chair's height. */
  seat: "auto" | number;
  /** The sentence on show, of up to 12 words. Chinese needs no spaces. */
  sentence: string;
  /** How a sentence's model learns the order of its words. */
  order: "none" | "causal" | "distance" | "sinusoid";
  /** A model in place of the fixed rules. Arrays ignore it, and a sentence takes `none` for `attention`. */
  model: "none" | "alone" | "mean" | "max" | "attention" | "induced";
  /** The models of the panel `race`. There must be one at least. On a sentence, the four orders race. */
  rivals: string;
  /** The first weights and the training examples. */
  seed: number;
  /** The steps to train for. Read back, it is the steps that the slowest model has taken. */
  trained: number;
  /** The steps of models, or of orders, that are further than `trained`, as when a race is paused while new rivals catch up. Giving `trained` alone levels them. */
  ahead: string;
  /** Which layer of own arrays is on show. */
  layer: number;
  /** Which of the layer's heads. `mean` is the mean of their weights at the current T. */
  head: "mean" | number;
  /** What `ranking` orders the heads by: the weight from `query` to `other`, the mean weight on the previous, the next or the same token, or over how many keys a row spreads. */
  rank: "pair" | "previous" | "next" | "same" | "spread";
  /** `column` shades `text`, `links`, `image` and `cloud` by each query's weight on `other`, for up to 2²⁴ pairs. In self-attention, `other` is then the query unless it is given. */
  direction: "row" | "column";
  /** Leaves special tokens, or those and the first, out of the pictures and scales of own arrays. No weight changes. */
  hide: "none" | "special" | "first";
  /** The fixed W_Q and W_K. `three`, arrays and models ignore it. */
  rule: "height" | "nearby" | "mirror" | "random";
  /** q·k / √d_k, or −‖q − k‖. */
  score: "dot" | "distance";
  /** `signed` is S / (nT), unnormalised, and needs T ≥ 1e-6. */
  weighting: "softmax" | "softplus" | "signed";
  /** W_Q, one row a feature: x, y, z, x², y², z², 1. `three` has three features. */
  wq: string;
  /** W_K. Given with `wq`, it may have any d_k. */
  wk: string;
  /** W_V: 7 × 3, or 3 × 1 for `three`. */
  wv: string;
  /** The three keys of `three`, which are the first query's scores. `ln 2` is a number. */
  scores: string;
  /** The three values of `three`. */
  values: string;
  /** The querying point's identity, which follows it through a shuffle. A name or a part reads back as its number. `auto` is a leg or a low point; among names or under a mask, the first query that may consult the most keys. */
  query: "auto" | number;
  /** The second point of `compare`, `pair`, `shuffle` and `ranking`. */
  other: "auto" | number;
  /** A query that is not one of the points. */
  probe: string;
  /** A q in place of the query's own, where d_k is 2. */
  arrow: string;
  /** Scores are divided by it. 0 splits ties evenly. */
  temperature: number | "inf";
  /** The seed of a permutation. 0 is the original order. */
  shuffle: number;
  /** `position` takes 8 × (distance in the numbering) / n off each score. `causal` hides later points, with the last query level with the last key. `nearest` hides all but each point's ⌈√n⌉ nearest and any that tie with them, under the fixed rules. */
  extra: "none" | "position" | "causal" | "nearest";
  /** What a shuffle fails to move with the points. `extra` includes a given mask or bias, and a sentence's positions. */
  forget: "nothing" | "values" | "extra";
  /** Rotates the points themselves about y, and so changes H. */
  turn: number;
  /** The layer that `compare` draws. `constant` is ½ own value + ½ mean. */
  summary: "attention" | "max" | "mean" | "constant";
  /** The rules of the panel `heads`. There must be two or three. */
  heads: string;
  /** d_k in `variance` and `scaling`. */
  dk: number;
  /** What `steps` shows. With `all` they stand side by side where there is room. A step that the head lacks gives way to the next. */
  step: "all" | "features" | "queries" | "keys" | "values" | "scores" | "weights" | "output";
  /** The camera, round the vertical. */
  yaw: number;
  /** The camera, above the horizon. */
  pitch: number;
  /** Shown in the order given, though a narrow figure may move a result up to its control. `auto` is `cloud,heatmap,row,output` for a cloud, with a model its predictions, attention and curve, and for arrays what suits them. */
  panels: string;
  /** `auto` is `query,temperature,scene,rule,points,up,file` for a cloud. */
  controls: string;
  /** `auto` is the page's language, else the browser's, else English. */
  lang: "auto" | "zh-TW" | "en";
  /** `auto` follows the host's switch, else the system. */
  theme: "auto" | "light" | "dark";
  // End of generated settings.
}

/** Lists and matrices may be arrays, and a point a name or a part. `null` restores a default. */
export type SettingChanges = {
  [Name in keyof Settings]?:
    | Settings[Name]
    | (Name extends "query" | "other" ? string : never)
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
  /** The querying point's identity, or `null` if the query is a probe. */
  query: number | null;
  /** The query's row of S, before the temperature. A masked key, or a given weight of 0, has `-Infinity`. Empty for a mean of heads. */
  scores: number[];
  weights: number[];
  output: number[];
  /** max |A(PH) − P A Pᵀ| and max |Y(PH) − P Y|. Of own arrays, it says nothing about their model. */
  defect: { weights: number; output: number };
  /** Every head by its weight from `query` to `other`, heaviest first. Empty with one head. */
  ranking: { layer: number; head: number; weight: number }[];
  /** `null` without a model. */
  learning: {
    /** From 0 to 1, on the held-out rooms or sentences at the current temperature. */
    accuracy: number;
    /** The mean cross-entropy there. */
    loss: number;
    parameters: number;
    /** Each point's part, or each word's role. */
    predictions: ("leg" | "seat" | "back" | "doer" | "receiver" | "other")[];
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

type Row = ArrayLike<number> | ArrayLike<bigint> | readonly boolean[];
/** A row, or lists of rows to any depth. */
type Nested<Entries> = Entries | readonly Nested<Entries>[];
type Stack = readonly Nested<Row>[];
type Names = Nested<readonly (string | Uint8Array)[]>;

/** Own attention, used as given: `q` and `k`, or else `weights`. */
export interface AttentionArrays {
  /** Without `axes`, a matrix, perhaps with heads, or layers and heads, in front. */
  q?: Stack;
  k?: Stack;
  weights?: Stack;
  v?: Stack;
  /** Their axes in order, such as "batch token head dim" or "batch head query key". */
  axes?: string;
  /** In place of 1 / √d_k. */
  scale?: number;
  /** Added to the scores. */
  bias?: Nested<Row>;
  /** True, or else 0 beside −∞, where a query may attend to a key. */
  mask?: Nested<Row>;
  /** True for padding. This and the lists below may have a batch in front. */
  key_padding_mask?: Nested<Row>;
  /** 0 for padding, as a Hugging Face tokeniser gives it. */
  attention_mask?: Nested<Row>;
  is_causal?: boolean;
  /** Two or three coordinates a key, only for drawing. */
  points?: Stack;
  names?: Names;
  labels?: Nested<readonly (string | number)[]>;
  /** With either of these, or with more or fewer queries than keys, it is cross-attention. */
  query_names?: Names;
  query_points?: Stack;
  /** A picture: rows of pixels, or channels of rows. It needs `grid`. */
  image?: Stack;
  /** The rows and the columns of its patches. Keys beyond those stand in front. */
  grid?: ArrayLike<number>;
  /** Where the arrays came from. */
  title?: string;
  /** What the items, layers and heads are called, where some were left out. */
  item_numbers?: ArrayLike<number>;
  layer_numbers?: ArrayLike<number>;
  head_numbers?: ArrayLike<number>;
  /** A factor for each row of a quantised `q`, `k` or `v`. */
  q_scale?: Stack;
  k_scale?: Stack;
  v_scale?: Stack;
  /** The most that rounding has moved a weight. */
  rounding_error?: number;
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
