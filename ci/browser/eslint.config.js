import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["grader/assets/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // Students' text must never be parsed as markup.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  { files: ["ci/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
