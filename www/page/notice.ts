import { internalApi } from "../element/internal-api";
import type { Words } from "../element/language";
import type { PointAttentionElement } from "../element/types";
import { onAttribute } from "./on-attribute";

/** Shows a notice above the figure, in the page's language, until the reader opens a file. */
export function noticeAbove(figure: PointAttentionElement, [english, chinese]: Words): void {
  const html = document.documentElement;
  const notice = Object.assign(document.createElement("p"), {
    className: "notice",
    role: "status",
  });
  const write = (): void => {
    notice.textContent = html.lang === "zh-TW" ? chinese : english;
  };
  write();
  onAttribute(html, "lang", write);
  figure.before(notice);
  figure.addEventListener("attentionchange", ({ detail }) => {
    if (detail.settings.scene === "file" && !internalApi(figure).authoring().inline)
      notice.remove();
  });
}
