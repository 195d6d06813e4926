import js from "@eslint/js";
import globals from "globals";

const provided = ["TABLES", "rocviz", "rocvizBokeh", "rocvizSpecial"].map((name) => [name, "readonly"]);

export default [
  { ignores: [".venv/", "**/node_modules/", "src/rocviz/browser/{vendor,dist}/", "**/*_files/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...Object.fromEntries(provided) } },
    rules: { eqeqeq: "error", "no-eval": "error", "no-new-func": "error", "prefer-const": "error" },
  },
];
