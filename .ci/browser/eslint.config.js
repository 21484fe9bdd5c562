import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The tests run in Node, and send functions to the browser.
  { files: ["*.test.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["*.page.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { rules: { eqeqeq: "error", "prefer-const": "error", "max-len": ["error", 120] } },
];
