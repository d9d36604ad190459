// Language, light or dark, and sound.

import { button } from "./controls.js";
import { renderOnChange, html } from "./elements.js";
import { switchLanguage } from "./language.js";
import { recall, remember } from "./memory.js";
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
  /**
   * @param {string} name
   * @param {boolean} value
   * @param {string} icon
   * @param {string} label
   */
  const toggle = (name, value, icon, label) => {
    const run = () => {
      remember(name, !value);
      applyTheme();
      draw();
    };
    const control = button({ icon, label, run, style });
    control.dataset.key = name;
    return control;
  };
  const draw = () => {
    const [dark, muted] = [isDark(), Boolean(recall("muted"))];
    const other = language === "es" ? "en" : "es";
    renderOnChange(element, [dark, muted], () => {
      const run = () => switchLanguage(other).then(draw);
      const speak = button({ icon: "language", label: say("page.other_language"), run });
      speak.lang = other;
      return [
        speak,
        toggle("dark", dark, dark ? "sun" : "moon", say(dark ? "page.light" : "page.dark")),
        toggle("muted", muted, muted ? "muted" : "sound", say(muted ? "page.unmute" : "page.mute")),
      ];
    });
  };
  draw();
  return element;
}
