// The page's language and theme. Figures follow both by themselves.

import { languageAmong } from "../element/language";
import type { UrlParameters } from "../element/parameters";

const html = document.documentElement;

/**
 * Runs before the body is parsed, so that the wrong language or theme never shows.
 * Returns the choices made in the address or with the switches, and keeps them current.
 */
export function startSwitches(parameters: URLSearchParams, onSwitch: () => void): UrlParameters {
  const isPageSetting = ([name, value]: string[]): boolean =>
    /^(lang=(en|zh-TW)|theme=(light|dark))$/i.test(`${name}=${value}`);
  const chosen: UrlParameters = Object.fromEntries([...parameters].filter(isPageSetting));
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const apply = (): void => {
    html.lang = languageAmong([chosen.lang, ...navigator.languages]);
    html.dataset.theme = chosen.theme?.toLowerCase() ?? (systemIsDark.matches ? "dark" : "light");
    const { en, zh } = document.querySelector("title")?.dataset ?? {};
    document.title = (html.lang === "en" ? en : zh) ?? document.title;
  };
  apply();
  systemIsDark.addEventListener("change", apply);

  document.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("#language, #theme");
    if (!button) return;
    if (button.id === "language") chosen.lang = html.lang === "en" ? "zh-TW" : "en";
    else chosen.theme = html.dataset.theme === "dark" ? "light" : "dark";
    apply();
    onSwitch();
  });
  return chosen;
}
