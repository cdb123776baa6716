// The words of the "use this figure" panel, in English and in Chinese.

export type Names = Record<string, [english: string, chinese: string]>;

/** `null` stands for the panels and the controls that the page gave the figure. */
export const PRESETS: [
  words: Names[string],
  changes: { panels?: string; controls: string } | null,
][] = [
  [["As on this page", "和本頁相同"], null],
  [["Shape and output", "形狀與輸出"], { panels: "cloud,output", controls: "query,temperature" }],
  [
    ["Heatmap and row", "Heatmap 與其中一列"],
    { panels: "heatmap,row", controls: "query,temperature" },
  ],
  [["Step by step", "逐步計算"], { panels: "steps", controls: "query,temperature" }],
  [["Shuffle test", "重排測試"], { panels: "shuffle", controls: "shuffle,forget" }],
  [["No controls", "不含控制項"], { controls: "none" }],
];

export const inBoth = ([english, chinese]: Names[string]): string =>
  `<span lang="en">${english}</span><span lang="zh-TW">${chinese}</span>`;
