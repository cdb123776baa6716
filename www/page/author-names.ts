// The controls that an author can tick, in English and in Chinese, in the order that figures show them.

export type Names = Record<string, [english: string, chinese: string]>;

export const CONTROLS: Names = {
  query: ["Query", "詢問者"],
  temperature: ["Temperature", "溫度"],
  scene: ["Shape", "形狀"],
  rule: ["Rule", "規則"],
  points: ["Points", "點數"],
  up: ["Up axis", "朝上的軸"],
  file: ["Own file", "自己的檔案"],
  other: ["Second point", "第二個點"],
  summary: ["Layer", "讀取方式"],
  score: ["Score", "分數"],
  weighting: ["Weights", "加權方式"],
  shuffle: ["Shuffle", "重排"],
  extra: ["Besides content", "額外資訊"],
  forget: ["Forget to move", "忘了搬動"],
  turn: ["Tip the shape", "轉動形狀"],
  probe: ["Probe", "探針"],
  heads: ["Heads", "Heads"],
  dk: ["Dimension", "維度"],
  layer: ["Layer of the model", "模型的層"],
  head: ["Head", "Head"],
  lang: ["Language", "語言"],
  theme: ["Theme", "外觀"],
};
