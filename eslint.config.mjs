import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import compatibility from "./compatibility.mjs";

const provided = ["LOCAL", "TABLES", "rocviz", "rocvizBokeh", "rocvizPapa", "rocvizSpecial"].map((n) => [n, "readonly"]);
const VENDORED = "src/rocviz/browser/vendor/*.js";

/** Styles that nothing depends on. A browser that lacks one ignores it. */
const OPTIONAL_STYLES = [
  "cursor", // a phone has no pointer
  "forced-color-adjust", // Safari has no forced colours
  "text-size-adjust", // only phones enlarge text
  "text-wrap", // it only evens out lines
  "scrollbar-width",
  "overflow-anchor", // a browser without it anchors nothing
  "font-family: math", // a last resort, after our own fonts
  "@page", // the browser's own margins do
  "break-after: avoid",
];
/** Bokeh asks whether these exist before it uses them. */
const OPTIONAL_IN_BOKEH = ["toBase64", "fromBase64", "Uint8Array.fromBase64", "VideoFrame"];
/** Methods of ours, and of Bokeh's, that only share a name with a newer one of the browser's. */
const NAMESAKES = ["address", "install", "resize"];

/** The parser takes rules inside a nested `@media`, and has to be told so for the other groups. */
const group = {
  parse: {
    prelude() {
      return this.createSingleNodeList(this.Raw(this.consumeUntilLeftCurlyBracket, true));
    },
    block(nested) {
      return this.Block(nested, { allowNestedRules: true });
    },
  },
};

export default [
  { ignores: [".venv/", "**/node_modules/", "src/rocviz/browser/dist/", "**/*_files/"] },
  { plugins: { compatibility, css } },
  {
    files: ["**/*.{js,mjs}"],
    ignores: [VENDORED],
    languageOptions: { globals: { ...globals.browser, ...Object.fromEntries(provided) } },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "prefer-const": "error",
    },
  },
  // Safari 17.0 reads the syntax of 2024, and none later.
  {
    files: ["src/**/*.js"],
    languageOptions: { ecmaVersion: 2024 },
    rules: { "compatibility/scripts": ["error", NAMESAKES] },
  },
  { files: [VENDORED], rules: { "compatibility/scripts": ["error", [...NAMESAKES, ...OPTIONAL_IN_BOKEH]] } },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    languageOptions: { customSyntax: { atrule: { container: group, supports: group } } },
    rules: { "compatibility/styles": ["error", OPTIONAL_STYLES] },
  },
];
