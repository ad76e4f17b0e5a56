// The licences of what the built page contains, taken from the installed packages.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { web } from "./paths.ts";

export const boardLibrary = join(web, "node_modules/cm-chessboard");
export const pieces = join(boardLibrary, "assets/pieces/standard.svg");

/** What is compiled into solver.wasm or solver.js: its licence, and its Debian package. */
const compiled = [
  ["Emscripten, with musl and libc++", "MIT, and Apache 2.0 with LLVM exceptions", "emscripten"],
  ["{fmt}", "MIT", "libfmt-dev"],
  ["JSON for Modern C++", "MIT", "nlohmann-json3-dev"],
  ["cereal", "BSD 3-Clause", "libcereal-dev"],
  ["range-v3", "Boost Software License 1.0", "librange-v3-dev"],
] as const;

/** The packages in the scripts, and their licences. */
const bundled = [
  ["cm-chessboard", "LICENSE"],
  ["idb-keyval", "LICENCE"],
  ["yaml", "LICENSE"],
] as const;

function section(title: string, text: string): string {
  return `${title}\n${"=".repeat(title.length)}\n\n${text.trim()}\n\n\n`;
}

export function notices(): string {
  const credit = /<!--([^]*?)-->/.exec(readFileSync(pieces, "utf8"))?.[1];
  if (!credit?.includes("CC BY-SA 3.0")) throw new Error("the licence of the pieces has changed");
  const sections = [
    ...bundled.map(([name, file]) =>
      section(name, readFileSync(join(web, "node_modules", name, file), "utf8")),
    ),
    section("The piece images in pieces/standard.svg", credit),
    section("Boost", "Boost Software License 1.0, https://www.boost.org/LICENSE_1_0.txt"),
  ];
  for (const [name, licence, debian] of compiled) {
    const file = `/usr/share/doc/${debian}/copyright`;
    if (!existsSync(file)) console.warn(`Add the licence of ${name} to notices.txt by hand.`);
    sections.push(
      section(name, `${licence}\n\n${existsSync(file) ? readFileSync(file, "utf8") : ""}`),
    );
  }
  return `This page contains the following work of others.\n\n\n${sections.join("")}`;
}
