// Assembles the static site around solver.wasm, which CMake has built.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { buildSync } from "esbuild";

import { readExamples } from "./examples.ts";
import { notices, pieces } from "./notices.ts";
import { build, site, web } from "./paths.ts";

rmSync(site, { recursive: true, force: true });
cpSync(join(web, "static"), site, { recursive: true });
// A thread loads the two scripts by their names.
for (const file of ["solver.wasm", "solver.js", "solver.worker.js"])
  cpSync(join(build, file), join(site, file));
cpSync(pieces, join(site, "pieces/standard.svg"));
writeFileSync(join(site, "examples.json"), JSON.stringify(readExamples()));
writeFileSync(join(site, "notices.txt"), notices());
const hash = createHash("sha256").update(readFileSync(join(build, "solver.wasm")));
buildSync({
  absWorkingDir: web,
  entryPoints: { main: "src/main.ts", worker: "src/solving/worker.ts", style: "src/style.css" },
  alias: { "solver-module": join(build, "solver.js") },
  define: { SOLVER_BUILD: JSON.stringify(hash.digest("hex").slice(0, 16)) },
  outdir: site,
  bundle: true,
  format: "esm",
  minify: true,
});
console.log(`The page is in ${site}`);
