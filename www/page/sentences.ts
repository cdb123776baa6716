// A figure's sentence follows the page's language, unless the reader has put another there.

import type { PointAttentionElement } from "../element/types";
import { onAttribute } from "./on-attribute";

/** The markup has the Chinese in `sentence`, and the English in `data-english`. */
export function translateSentences(): void {
  const html = document.documentElement;
  for (const figure of document.querySelectorAll<PointAttentionElement>("[data-english]")) {
    const [english, chinese] = [figure.dataset.english, figure.getAttribute("sentence")];
    const translate = (): void => {
      figure.setAttribute("sentence", (html.lang === "en" ? english : chinese) ?? "");
    };
    translate();
    onAttribute(html, "lang", () => {
      const { sentence, query } = figure.getSettings();
      const isEdited = sentence !== figure.getAttribute("sentence");
      // Starting over must lead to the new language's sentence in any case.
      translate();
      if (isEdited) void figure.set({ sentence, query });
    });
  }
}
