// Hands an export to the reader, and says how that went.

import { SAFE_LINK_LENGTH } from "./exports";
import type { Words } from "./language";

/** The longest text to show. Laying out more would freeze the page. */
const MAX_SHOWN_CHARACTERS = 260_000;

export const MESSAGES = {
  copied: ["Copied.", "已複製。"],
  selected: ["Selected below. Copy it from there.", "已在下方選取，請自行複製。"],
  arraysInLink: [
    "These arrays are too large for a link. Take the element or the HTML file.",
    "這些陣列太大，放不進連結；請改用元素或 HTML 檔。",
  ],
  headsInLink: [
    "These arrays are too large for a link. Tick “This head only”, or take the element or the HTML file.",
    "這些陣列太大，放不進連結；請勾選「只含這個 head」，或改用元素、HTML 檔。",
  ],
  arraysInPage: [
    "These arrays are too large to go inside a page. Save them with np.savez_compressed, and give the file as src.",
    "這些陣列太大，放不進網頁；請用 np.savez_compressed 存檔，再以 src 指定。",
  ],
  headsInPage: [
    "These arrays are too large to go inside a page. Tick “This head only”, or publish them as a file and give it as src.",
    "這些陣列太大，放不進網頁；請勾選「只含這個 head」，或另外存成檔案，再以 src 指定。",
  ],
  pointsInLink: [
    "This cloud is too large for a link. Show fewer points, or take the element or the HTML file.",
    "這份點雲太大，放不進連結；請減少點數，或改用元素、HTML 檔。",
  ],
  headInNumpy: [
    "This head has too many numbers to write out as code. Take the element or the HTML file.",
    "這個 head 的數字太多，無法寫成程式碼；請改用元素或 HTML 檔。",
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
  needsSite: [
    "A link opens on a site that has the lesson. Enter its address above, or hand out the HTML file, which needs none.",
    "連結要在放有本教材的網站上開啟。請在上方輸入網址，或改發 HTML 檔，它不需要網站。",
  ],
  outdated: [
    "The figure has changed since you copied it. Copy it again.",
    "圖在複製之後有變動，請重新複製。",
  ],
} satisfies Record<string, Words>;

/** Large data take seconds to pack. Meanwhile the button looks busy, and ignores more presses. */
export async function whileBusy(button: Element, work: () => Promise<void>): Promise<void> {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  await work().finally(() => button.removeAttribute("aria-busy"));
}

/** `name` comes first, so that callers take it before they await the file and the figure moves on. */
export function download(name: string, blob: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Copies `text`, and shows it in `output` too. `form` is what it is, such as "link". */
export async function copy(
  form: string,
  text: string,
  output: HTMLTextAreaElement,
): Promise<Words[]> {
  const isShown = text.length <= MAX_SHOWN_CHARACTERS;
  if (isShown) [output.value, output.hidden] = [text, false];
  let outcome = isShown ? MESSAGES.copied : MESSAGES.copiedUnseen;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (isShown) output.select();
    else download(`point-attention-${form}.txt`, new Blob([text]));
    outcome = isShown ? MESSAGES.selected : MESSAGES.downloaded;
  }
  if (!["link", "iframe"].includes(form) || text.length <= SAFE_LINK_LENGTH) return [outcome];
  const count = text.length.toLocaleString("en");
  return [outcome, MESSAGES.longLink.map((it) => it.replace("{count}", count)) as Words];
}
