// The page's language and theme. Figures follow both by themselves.

const html = document.documentElement;

function setLanguage(tag: string): void {
  html.lang = /^zh/i.test(tag) ? "zh-TW" : "en";
  const { en, zh } = document.querySelector("title")?.dataset ?? {};
  document.title = (html.lang === "en" ? en : zh) ?? document.title;
}

/** Runs before the body is parsed, so that the wrong language or theme never shows. */
export function startSwitches(parameters: URLSearchParams, onSwitch: () => void): void {
  const tags = [parameters.get("lang") ?? "", ...navigator.languages];
  setLanguage(tags.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en");

  const system = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = (): void => {
    const chosen = ["light", "dark"].find((theme) => theme === parameters.get("theme"));
    html.dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  setTheme();
  system.addEventListener("change", setTheme);

  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("#language, #theme");
    if (button?.id === "language") {
      setLanguage(html.lang === "en" ? "zh-TW" : "en");
      parameters.set("lang", html.lang);
    } else if (button) {
      parameters.set("theme", html.dataset.theme === "dark" ? "light" : "dark");
      setTheme();
    }
    if (button) onSwitch();
  });
}
