// Solves problems in the page and natively, and compares answers and times.
// Usage: [THREADS="1 2"] [COOK=1] npm run bench -- FILE...
// With COOK, the printed play is taken out, and each search stops at the first cook.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

import type { Report } from "../src/protocol.ts";
import { startBrowser } from "./browser.ts";
import { essenceOf, solveNatively } from "./native.ts";
import { startServer } from "./server.ts";
import { Workbench } from "./workbench.ts";

// Runs in the page. A driven click, and the wait for a verdict, would take time from the worker.
const testQuietly = `new Promise((done) => setTimeout(() => {
  const button = document.getElementById("test");
  button.click();
  new MutationObserver(() => button.matches(".stop") || done()).observe(button, { attributes: true });
}, 50))`;

const files = process.argv.slice(2);
if (files.length === 0) throw new Error("give files with problems");
const seeksCook = Boolean(process.env.COOK);
const { server, address } = await startServer(0);
const browser = await startBrowser();

function secondsOf(reports: Report[]): number {
  return reports.reduce((sum, { seconds }) => sum + seconds, 0);
}

function answerOf(report: Report): object {
  return seeksCook ? [report.verdict] : essenceOf(report);
}

for (const file of files) {
  let text = readFileSync(resolve(process.env.INIT_CWD ?? ".", file), "utf8");
  if (seeksCook) text = text.replace(/^Remark (solution|cook):.*\n/gm, "");
  for (const threads of (process.env.THREADS ?? "1").split(" ")) {
    const flags = ["--threads", threads, seeksCook ? "--stop-at-cook" : "--count-all"];
    const native = solveNatively(text, flags);
    const bench = await Workbench.open(browser, address);
    await bench.type(text);
    await bench.setThreads(Number(threads));
    await bench.at("#stop-at-cook").setChecked(seeksCook);
    await bench.page.evaluate(testQuietly);
    const page = await bench.reports();
    await bench.page.context().close();
    const isSame = isDeepStrictEqual(page.map(answerOf), native.map(answerOf));
    if (!isSame) process.exitCode = 1;
    const [own, other] = [secondsOf(page), secondsOf(native)];
    console.log(
      `${basename(file)}, threads ${threads}: native ${other.toFixed(2)} s, page ${own.toFixed(2)} s,`,
      `speed ${(other / own).toFixed(2)}${isSame ? "" : ", DIFFERENT ANSWERS"}`,
    );
  }
}
await browser.close();
server.close();
