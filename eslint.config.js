import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", ".tools"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Users' text stays text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    // The page reaches its host only through `backend/index.js`.
    files: ["src/**"],
    ignores: ["src/piramides/web/backend/**"],
    rules: {
      "no-restricted-globals": ["error", "fetch", "WebSocket", "XMLHttpRequest", "EventSource"],
      "no-restricted-imports": ["error", { patterns: ["**/backend/*", "!**/backend/index.js"] }],
    },
  },
];
