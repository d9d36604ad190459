import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

/** A view that could see its caller's variables could read one that it was not handed. */
const viewsAtTheTop = {
  create: ({ sourceCode, report }) => ({
    "CallExpression[callee.name='render']"({ arguments: [, view] }) {
      const use = sourceCode.getScope(view).references.find((one) => one.identifier === view);
      if (use?.resolved?.scope.type !== "module")
        report({ node: view, message: "A view is a function at the top of a module." });
    },
  }),
};
const TIMERS = ["setTimeout", "setInterval"].map((name) => ({ name, message: "Use core/clock.js." }));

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
    files: ["src/**"],
    plugins: { page: { rules: { "views-at-the-top": viewsAtTheTop } } },
    rules: { "page/views-at-the-top": "error", "no-restricted-globals": ["error", ...TIMERS] },
  },
  {
    // The page reaches a backend only through `backend/index.js`.
    files: ["src/**"],
    ignores: ["src/piramides/web/backend/**", "src/piramides/web/offline/**"],
    rules: {
      "no-restricted-globals": ["error", ...TIMERS, "fetch", "WebSocket", "XMLHttpRequest", "EventSource"],
      "no-restricted-imports": ["error", { patterns: ["**/backend/*", "!**/backend/index.js"] }],
    },
  },
  { files: ["**/core/clock.js", "**/start.js"], rules: { "no-restricted-globals": "off" } },
];
