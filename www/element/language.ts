/** The language to speak where Rust cannot be asked. */
export function languageAround(element?: Element): "en" | "zh-TW" {
  const tags = [
    element?.closest('[lang]:not([lang="auto"])')?.getAttribute("lang"),
    ...(element ? navigator.languages : []),
  ];
  return /^zh/i.test(tags.find((tag) => /^(en|zh)\b/i.test(tag ?? "")) ?? "") ? "zh-TW" : "en";
}
