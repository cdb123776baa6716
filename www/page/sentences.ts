// A figure's sentence follows the page's language, unless the reader has put another there.

import { internalApi } from "../element/internal-api";
import type { PointAttentionElement } from "../element/types";
import { onAttribute } from "./on-attribute";

/** The markup has the Chinese in `sentence`, and the English in `data-english`. */
export function translateSentences(): void {
  const html = document.documentElement;
  for (const figure of document.querySelectorAll<PointAttentionElement>("[data-english]")) {
    const [english, chinese] = [figure.dataset.english, figure.getAttribute("sentence")];
    const sentence = (): string => (html.lang === "en" ? english : chinese) ?? "";
    figure.setAttribute("sentence", sentence());
    onAttribute(html, "lang", () => {
      internalApi(figure).translate(sentence());
      figure.setAttribute("sentence", sentence());
    });
  }
}
