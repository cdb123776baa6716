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

export const MESSAGES = {
  copied: ["Copied.", "已複製。"],
  selected: ["Selected below. Copy it from there.", "已在下方選取，請自行複製。"],
  arraysInLink: [
    "These arrays are too large for a link. Take the element or the HTML file.",
    "這些陣列太大，放不進連結；請改用元素或 HTML 檔。",
  ],
  arraysInPage: [
    "These arrays are too large to go inside a page. Save them with np.savez_compressed, and give the file as src.",
    "這些陣列太大，放不進網頁；請用 np.savez_compressed 存檔，再以 src 指定。",
  ],
  pointsInLink: [
    "This cloud is too large for a link. Show fewer points, or take the element or the HTML file.",
    "這份點雲太大，放不進連結；請減少點數，或改用元素、HTML 檔。",
  ],
  longLink: [
    "The link holds your data and has {count} characters, so mail or a course site may cut it. The element and the HTML file are safe.",
    "連結裡帶著你的資料，長達 {count} 個字元，可能被郵件或課程網站截斷；改用元素或 HTML 檔比較保險。",
  ],
  copiedUnseen: ["Copied. It is too long to show here.", "已複製；內容太長，這裡就不顯示了。"],
  downloaded: [
    "It is too long to show here and could not be copied, so it was downloaded.",
    "內容太長，無法顯示，也無法複製，已改為下載。",
  ],
  outdated: [
    "The figure has changed since you copied it. Copy it again.",
    "圖在複製之後有變動，請重新複製。",
  ],
} satisfies Names;

export const inBoth = ([english, chinese]: Names[string]): string =>
  `<span lang="en">${english}</span><span lang="zh-TW">${chinese}</span>`;
