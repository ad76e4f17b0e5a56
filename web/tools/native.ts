// The native program, as the reference for the page.
import { spawnSync } from "node:child_process";

import type { Report } from "../src/protocol.ts";
import { nativeProgram } from "./paths.ts";

export function runNative(words: string[], input: string): string {
  const run = spawnSync(nativeProgram, words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.error) throw new Error(`${nativeProgram} does not run; build it, or set RETROPROOF`);
  return run.stdout;
}

/** With the page's memory. */
export function solveNatively(text: string, flags = ["--threads", "1"]): Report[] {
  const lines = runNative(["solve", "-", "--json", "--memory", "512", ...flags], text);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Report);
}

/** What may not differ. Which games are listed may, if there are too many to list. */
export function essenceOf(report: Report): object {
  const { verdict, complete, count, shortest, shorter, keys, solutions, arrays } = report;
  const games = solutions.map((moves, index) => `${arrays?.[index] ?? ""} ${moves.join(" ")}`);
  const listed = keys ?? (games.length === count ? games : []);
  return {
    verdict,
    complete,
    count,
    shortest,
    shorter: shorter?.length,
    listed: listed.toSorted(),
  };
}
