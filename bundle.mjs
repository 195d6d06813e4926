// Bundles src/rocviz/browser into its dist folder. That is committed, so that users need no Node.
// With --check it writes nothing, and fails if the committed bundles are out of date.
import { readFileSync } from "node:fs";
import process from "node:process";
import { build } from "esbuild";

const checking = process.argv.includes("--check");
const { outputFiles = [] } = await build({
  absWorkingDir: `${process.cwd()}/src/rocviz/browser`,
  entryPoints: { "rocviz.min": "index.js", "classroom.min": "classroom/index.js", "reading.min": "reading/index.js", "served.min": "served/index.js", "local.min": "local/index.js", "wait.min": "local/wait.js", "pictures.min": "pictures/index.js" },
  outdir: "dist",
  bundle: true,
  format: "iife", // a file:// page cannot import modules
  banner: { js: '"use strict";' },
  minify: true,
  target: "safari17",
  write: !checking,
});

for (const { path, text } of outputFiles) {
  if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is out of date. Run: make bundle`);
}
