import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["src/**/*.cjs", "web/**/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.js", "web/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    // The page joins these files into one script, so the type checker, which sees them all, checks the names.
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }], eqeqeq: "error" },
  },
];
