// Testing problems in the page.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Advance } from "../src/solving/advance.ts";
import { isFirefox } from "../tools/browser.ts";
import { essenceOf, solveNatively } from "../tools/native.ts";
import type { Workbench } from "../tools/workbench.ts";
import {
  corpusText,
  host,
  meddle,
  openPage,
  phone,
  prepend,
  scenario,
  snapshot,
} from "./support.ts";

const cooked = `Title An example with a cook
Stipulation dia3.5
Condition Circe
Forsyth rsbqkbsr/p1pppppp/4B3/8/4P3/8/PPPP1PPP/RSBQK1SR
`;

// Countless games, of which the first come at once, in a search that does not end.
const endless = "Stipulation exact-dia20.0\nCondition Circe\nInitialGameArray\n";

/** Tests on two threads until the second works, which then runs `script`. */
async function testOnTwoThreads(bench: Workbench, script = ""): Promise<void> {
  // One that only waits reads the clock some ten times in half a second.
  prepend(
    "solver.worker.js",
    `const now = performance.now.bind(performance);
     let [readings, since] = [0, 0];
     performance.now = () => {
       if (now() - since > 500) [readings, since] = [0, now()];
       if (++readings !== 30) return now();
       new BroadcastChannel("threads").postMessage("busy");
       ${script}
       return now();
     };`,
  );
  await bench.page.evaluate(`globalThis.channel = new BroadcastChannel("threads");
    channel.addEventListener("message", () => (document.body.dataset.busy = ""))`);
  await bench.example("raican-transmuted-8.0");
  await bench.setThreads(2);
  await bench.press("Test");
  await bench.at("body[data-busy]").waitFor();
}

scenario("an orthodox game is sound, and can be stepped through", async (bench) => {
  await bench.example("orban-1976");
  assert.match(await bench.test(), /^Sound\n[^]*Exactly 1 solution in 4.0 moves/);
  await snapshot(bench, "orthodox");
  await bench.hit(bench.at(".solution"));
  await bench.press("One ply on");
  await bench.page.keyboard.press("ArrowRight");
  assert.equal(await bench.square("e6"), "e6, black pawn");
  assert.equal(await bench.at("#caption").innerText(), "1...e6");

  await bench.type((await bench.text()).replace("exact-", ""));
  assert.equal(await bench.at(".verdict").count(), 0, "a verdict outlived its problem");
  assert.match(await bench.test(), /^Short\n[^]*reached in 3.0 moves/);
});

scenario("the Chess960 Annan game is sound over all arrays", async (bench) => {
  await bench.example("chess960-annan-5.0");
  assert.match(await bench.test(), /^Sound\n[^]*No shorter game/);
  assert.match(await bench.at(".solution").innerText(), /^Intended solution\n\(RQSBBKRS\) 1.g2-g6/);
  await bench.hit(bench.at(".solution"));
  assert.equal(await bench.square("b1"), "b1, white queen");
});

scenario("a cook stands beside the intended play, with its rebirths", async (bench) => {
  await bench.type(`${cooked}Remark solution: 1.e4 b5 2.Bc4 bxc4 3.Bxc4 e6 4.Bxe6\n`);
  assert.match(
    await bench.test(),
    /^Cooked\n[^]*Exactly 3 solutions in 3.5 moves, with 1 intended/,
  );
  await bench.hit(bench.page.getByRole("button", { name: /parts at 2.c4/ }));
  const copied = await bench.page.evaluate(`
    getSelection().selectAllChildren(document.getElementById("model-moves"));
    getSelection().toString()`);
  assert.match(String(copied), /^1.e4 b5 2.Bc4 bxc4/);
  assert.equal(await bench.square("c4"), "c4, white pawn");
  assert.equal(await bench.square("c4", "#second-board"), "c4, white bishop");
  await bench.press("One ply on");
  assert.equal(await bench.square("c2"), "c2, white pawn, reborn");
  assert.equal(await bench.square("f1", "#second-board"), "f1, white bishop, reborn");
  await snapshot(bench, "cooked");
});

scenario("a pasted FEN hides no cook, and the PGN of one is the same problem", async (bench) => {
  const pasted = `Author A. Composer
Stipulation exact-dia3.0
Forsyth rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w - - 0 1
Remark solution: 1.e4 e5 2.Ke2 Ke7 3.Ke1 Ke8
`;
  await bench.type(pasted);
  await bench.page.getByText("fields were not used").first().waitFor();
  assert.match(await bench.test(), /^Cooked\n[^]*Exactly 524 solutions/);
  const pgn = await bench.download("PGN");
  assert.match(pgn, /Author "A. Composer"[^]*Role "cook"[^]*3. Ke1 Ke8/);
  await bench.type(pgn);
  assert.match(await bench.test(), /^Cooked\n[^]*Exactly 524 solutions/);
  await bench.type(`${pasted}Option BindRights`);
  assert.match(await bench.test(), /^Sound\n/);
});

scenario("a help retractor lists its whole lines", async (bench) => {
  await bench.type("Stipulation -1 & h#1.5\nPieces White Ka2 Qh5 Pb3c2 Black Ka4 Pg7");
  assert.match(await bench.test(), /^Cooked\n[^]*Exactly 6 solutions/);
  assert.match(await bench.at("#solutions").innerText(), /Key 1.b2-b3.*: 6 solutions/);
});

scenario("a retractor's tree folds and unfolds", async (bench) => {
  await bench.example("example-pacific-2");
  assert.match(await bench.test(), /^Sound\n[^]*Exactly 1 key/);
  const fold = bench.page.getByRole("button", { name: /Variations of \d+ other defence/ });
  const defence = bench.page.getByRole("button", { name: /is beaten/ }).first();
  assert.equal(await defence.isVisible(), false);
  await bench.hit(fold);
  await bench.hit(defence);
  assert.match(await bench.at("#caption").innerText(), /^1\.\.\./);
  assert.equal(await bench.square("c6"), "c6, white king");
  await snapshot(bench, "retractor");
  await bench.hit(fold);
  assert.equal(await defence.isVisible(), false);

  await bench.type((await bench.text()).replace("Pa2", "Pa2 Rh1"));
  assert.match(
    await bench.test(),
    /^No solution\n[^]*The printed line fails: 1...Rb1-h1 refutes it/,
  );
  assert.match(await bench.at("#view-moves").innerText(), /^1.Kc6-d6 a3-a2/);
});

scenario("a stopped run keeps the intended game, and is no proof", async (bench) => {
  await bench.example("raican-transmuted-8.0");
  await bench.setThreads(2);
  await bench.press("Test");
  await bench.at(".solution").waitFor();
  await snapshot(bench, "running");
  await bench.press("New");
  assert.match(await bench.at("#notice").innerText(), /Stop the test/);
  await bench.press("Stop");
  const verdict = await bench.verdict();
  assert.match(verdict, /^Incomplete\n[^]*At least 1 solution[^]*Not proven\n[^]*was stopped/);
  assert.doesNotMatch(verdict, /lost/);
  await snapshot(bench, "stopped");
});

scenario("cooks appear during a run, and a stop keeps them", async (bench) => {
  await bench.type(endless);
  await bench.setThreads(1);
  await bench.press("Test");
  await bench.at(".solution").nth(2).waitFor();
  assert.match(await bench.at("#news").innerText(), /cooked/);
  await bench.press("Stop");
  assert.match(await bench.verdict(), /^Cooked\n[^]*At least[^]*Not proven/);
  assert.ok((await bench.at(".solution").count()) > 2);

  meddle("job.seconds = 0; job.checkpoint = undefined;");
  await bench.reload();
  assert.match(await bench.test(), /^Cooked\n[^]*from an earlier test/);
});

scenario("a plain host gives threads, and a browser that forbids them one", async (bench) => {
  await testOnTwoThreads(bench);
  await bench.press("Stop");
  assert.doesNotMatch(await bench.verdict(), /lost/);

  host.scripts.set("offline.js", null);
  const plain = await openPage();
  assert.equal(await plain.page.evaluate("crossOriginIsolated"), false);
  assert.ok(await plain.at("#workers").isDisabled());
  await plain.setThreads(2);
  assert.match(await plain.test(), /^Sound/);
  await plain.page.context().close();
});

scenario("a long test goes on after a reload, and its bar never runs backward", async (bench) => {
  meddle("job.saveEvery = 0.2;");
  await bench.example("raican-transmuted-8.0");
  await bench.setThreads(1);
  await bench.press("Test");
  await bench.page.evaluate(`globalThis.values = [];
    new MutationObserver(([{ target }]) => values.push(target.value))
      .observe(document.getElementById("advance"), { attributes: true })`);
  await bench.page.getByText(/ left\. It is saved/).waitFor();
  const values = await bench.page.evaluate<number[]>("values");
  assert.ok(values.some((value) => value > 0));
  assert.deepEqual(
    values,
    values.toSorted((one, other) => one - other),
  );

  meddle("job.saveEvery = 0.2; if (!job.checkpoint) crash();");
  await bench.reload();
  await bench.page.getByText(/It went on from \d+ s\. It is saved/).waitFor();
  await bench.press("Stop");
  assert.match(await bench.verdict(), /^Incomplete\n(?![^]*lost)[^]*At least 1 solution/);
});

scenario("a test that goes on from its checkpoint has the native count", async (bench) => {
  // The job ends at its first checkpoint, which the page is slow enough to keep.
  meddle(`job.saveEvery = 0.01;
    const send = postMessage.bind(self);
    self.postMessage = (message) => {
      if (message.type !== "checkpoint") return send(message);
      for (const end = Date.now() + 1100; Date.now() < end; );
      send(message);
      send({ type: "refused", fault: { cause: "enough" } });
    };`);
  const text = corpusText("orthodox/probleemblad-r332-19.5.txt");
  await bench.type(text);
  await bench.setThreads(2);
  assert.match(await bench.test(), /enough/);
  meddle("if (!job.checkpoint) crash();");
  await bench.test();
  assert.deepEqual(
    (await bench.reports()).slice(-1).map(essenceOf),
    solveNatively(text).map(essenceOf),
  );
});

test("the bar goes on when the solver's stages and guesses go back", () => {
  const advance = new Advance();
  const guesses = [1, 9, 900, null, 3];
  const fractions = guesses.map((secondsLeft, at) => {
    advance.note({ stage: "", done: 0, total: 9 - at, secondsLeft }, at + 1);
    return Number(advance.fraction.toFixed(3));
  });
  assert.deepEqual(fractions, [0.5, 0.55, 0.55, 0.55, 0.73]);
  assert.equal(advance.timeLeft, "about 3 s left");
});

scenario("a worker or a thread that crashes gives no proof", async (bench) => {
  meddle("crash();");
  assert.match(await bench.test(), /^Incomplete\n[^]*Not proven\n[^]*The worker was lost/);

  host.scripts.clear();
  // A module whose start is a trap.
  const bytes = "0,97,115,109,1,0,0,0,1,4,1,96,0,0,3,2,1,0,8,1,0,10,5,1,3,0,0,11";
  await testOnTwoThreads(
    bench,
    `new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(${bytes})));`,
  );
  // Firefox does not always get the news out, and then the test waits to be stopped.
  if (isFirefox) await bench.page.evaluate('document.querySelector("#test.stop")?.click()');
  await bench.at("#test:not(.stop)").waitFor();
  assert.match(
    await bench.verdict(),
    /^Incomplete\n[^]*lost: (one of its threads crashed|it did not answer)/,
  );
});

for (const threads of [1, 2])
  scenario(
    `a worker that runs out of memory gives no proof (threads: ${String(threads)})`,
    async (bench) => {
      // Beside its stacks it has half a megabyte free.
      meddle(
        `job.memory = 64;
       const { instantiate } = WebAssembly;
       WebAssembly.instantiate = async (...parts) => {
         const { exports } = await instantiate(...parts);
         const retroproof_ask = (...request) => {
           const rest = exports.malloc((1 << 19) + ((job.threads - 1) << 24));
           for (const size of [1 << 24, 1 << 16]) while (exports.malloc(size));
           exports.free(rest);
           return exports.retroproof_ask(...request);
         };
         return { exports: { ...exports, retroproof_ask } };
       };`,
      );
      await bench.setThreads(threads);
      await bench.example("masand-remove-10.5");
      assert.match(await bench.test(), /^Incomplete\n[^]*the memory ran out/);
    },
  );

scenario("a worker that cannot start gives no proof", async (bench) => {
  host.scripts.set("worker.js", null);
  assert.match(await bench.test(), /^Incomplete\n[^]*The worker was lost/);
  await bench.example("example-pacific-2");
  assert.match(await bench.test(), /^No result: nothing is proven/);
});

scenario("the variations of direct play can be stepped through", async (bench) => {
  await bench.type("Stipulation #2\nForsyth kbK5/pp6/1P6/8/8/8/8/R7\n");
  assert.match(await bench.test(), /^Sound/);
  await bench.press("Variations of Key 1.Ra6, zugzwang");
  await bench.press("1...bxa6");
  assert.equal(await bench.square("a6"), "a6, black pawn");
  await bench.press("One ply on");
  assert.equal(await bench.at("#caption").innerText(), "2.b7#");
  await bench.press("1...Bc7");
  assert.equal(await bench.at("#view-moves").innerText(), "1.Ra6 Bc7 2.Rxa7#");
  await snapshot(bench, "variations");
});

scenario("the page gives the answers of the native program", async (bench) => {
  await bench.setThreads(2);
  for (const text of [
    corpusText("orthodox/ring-knight-swap-13.txt"),
    corpusText("fairy/raican-masand-4.5.txt"),
    corpusText("retractors/example-pacific-2.txt"),
    "Stipulation h#2\nPieces White Kc1 Ra1 Gb2 Black Kh8 Pg7h7",
  ]) {
    await bench.type(text);
    await bench.test();
    const answers = (await bench.reports()).map(essenceOf);
    assert.deepEqual(answers, solveNatively(text).map(essenceOf));
  }
});

scenario(
  "at a phone's width nothing overflows",
  async (bench) => {
    await snapshot(bench, "phone-start");
    await bench.type(cooked);
    assert.match(await bench.test(), /^Cooked/);
    await bench.at("#second-board").waitFor();
    await bench.hit(bench.at("#conditions summary"));
    await bench.hit(bench.at("#report-box summary"));
    await snapshot(bench, "phone");
    assert.ok((await bench.page.evaluate<number>("document.documentElement.scrollWidth")) <= 360);
  },
  phone,
);
