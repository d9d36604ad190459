// Language, light or dark, and sound.

import { button } from "./controls.js";
import { html } from "./elements.js";
import { switchLanguage } from "./language.js";
import { recall, remember } from "./memory.js";
import { render } from "./render.js";
import { language, say } from "./words.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
systemIsDark.addEventListener("change", applyTheme);

function isDark() {
  return recall("dark") ?? systemIsDark.matches;
}

export function applyTheme() {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
}

/** @param {string} style For the theme and sound buttons. The language always shows its name. */
export function preferences(style = "") {
  const element = html("div", { class: "preferences" });
  const draw = () => {
    const change = (/** @type {string} */ name, /** @type {boolean} */ value) => {
      remember(name, value);
      applyTheme();
      draw();
    };
    const [dark, muted] = [isDark(), Boolean(recall("muted"))];
    render(element, preferencesView, { dark, muted, style, change });
  };
  draw();
  return element;
}

/**
 * @param {object} data
 * @param {boolean} data.dark
 * @param {boolean} data.muted
 * @param {string} data.style
 * @param {(name: string, value: boolean) => void} data.change
 */
function preferencesView({ dark, muted, style, change }) {
  /** @type {(name: string, value: boolean, icon: string, key: string) => HTMLElement} */
  const toggle = (name, value, icon, key) => {
    const control = button({ icon, label: say(key), run: () => change(name, !value), style });
    control.dataset.key = name;
    return control;
  };
  return [
    languageButton(),
    toggle("dark", dark, dark ? "sun" : "moon", dark ? "page.light" : "page.dark"),
    toggle("muted", muted, muted ? "muted" : "sound", muted ? "page.unmute" : "page.mute"),
  ];
}

export function languageButton() {
  const lang = language === "es" ? "en" : "es";
  const [label, run] = [say("page.other_language"), () => switchLanguage(lang)];
  return Object.assign(button({ icon: "language", label, run }), { lang });
}
