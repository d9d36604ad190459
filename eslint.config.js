import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  { ignores: [".venv", ".tools", "site"] },
  js.configs.recommended,
  // The page must work in the oldest browsers that package.json lists.
  { ...compat.configs["flat/recommended"], files: ["src/**"], settings: { lintAllEsApis: true } },
  { files: ["src/**"], languageOptions: { ecmaVersion: 2022 } },
  { files: ["**/start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        // Safari 15 lacks these, and the compatibility plugin does not see static methods.
        ...["timeout", "any"].map((property) => ({ object: "AbortSignal", property })),
        // Users' text stays text.
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
  {
    // The page reaches its host only through `backend/index.js`.
    files: ["src/**"],
    ignores: ["src/piramides/web/backend/**", "src/piramides/web/offline/**"],
    rules: {
      "no-restricted-globals": ["error", "fetch", "WebSocket", "XMLHttpRequest", "EventSource"],
      "no-restricted-imports": ["error", { patterns: ["**/backend/*", "!**/backend/index.js"] }],
    },
  },
];
