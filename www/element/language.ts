// The choice of language, for the few places where Rust cannot be asked.

type Language = "en" | "zh-TW";

/** One text in both languages. */
export type Words = [english: string, chinese: string];

/** The first tag that is English or Chinese decides. */
export function languageAmong(tags: (string | null | undefined)[]): Language {
  return /^zh/i.test(tags.find((tag) => /^(en|zh)\b/i.test(tag ?? "")) ?? "") ? "zh-TW" : "en";
}

export function languageAround(element?: Element): Language {
  const ofPage = element?.closest('[lang]:not([lang="auto"])')?.getAttribute("lang");
  return languageAmong(element ? [ofPage, ...navigator.languages] : []);
}
