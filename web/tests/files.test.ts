// Problems in other forms come in, go on the board, and go out again.
import assert from "node:assert/strict";

import { essenceOf, runNative, solveNatively } from "../tools/native.ts";
import { corpusText, scenario, snapshot } from "./support.ts";

const olive = `---
authors: [First, "Ré, A."]
source: {name: A column, date: {year: 2001}}
algebraic:
  white: &own [Kc8, Ra1, Pb6]
  black: [Ka8, Bb8, Pa7, Pb7]
stipulation: #2
twins:
  b: Move a1 a2
solution: |
  a) 1.Ra1-a6 !
`;

function answers(text: string): object[] {
  return solveNatively(text).map(essenceOf);
}

scenario("an Olive file is dropped, tested as a column, and edited on the board", async (bench) => {
  const file = corpusText("generated/mate-remove.olv") + olive;
  await bench.page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([${JSON.stringify(file)}], "column.olv"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }`);
  await bench.at("#overview li").nth(3).waitFor();
  await bench.test();
  assert.deepEqual((await bench.reports()).map(essenceOf), answers(file));
  assert.equal(await bench.at("#overview span").first().innerText(), "Cooked");
  await snapshot(bench, "olive");

  await bench.at("#entry").selectOption({ index: 3 });
  await bench.press("Edit it on the board");
  await bench.drag("a2a3");
  assert.equal(
    await bench.text(),
    `Author First
Author Ré, A.
Origin A column, 2001
Stipulation #2
Forsyth kbK5/pp6/1P6/8/8/8/8/R7
Remark solution: 1.Ra1-a6 !
Twin Move a1 a3
`,
  );
  assert.ok((await bench.problems()).includes("column.olv"));
});

scenario("a fault in an Olive file is shown where the command line finds it", async (bench) => {
  const text = olive.replace("Pb7", "Pb9");
  await bench.type(text);
  const { line, column } = JSON.parse(runNative(["solve", "-", "--json"], text)) as Record<
    string,
    number
  >;
  assert.match(
    await bench.at("#fault").innerText(),
    RegExp(`^Line ${String(line)}, column ${String(column)}:`),
  );
  await bench.type(olive.replace("Pb7]", "Pb7"));
  assert.match(await bench.at("#fault").innerText(), /not valid YAML/);
  assert.equal(await bench.square("c8"), "c8, empty");
});

scenario("the collection is saved for Olive, and what that cannot hold is named", async (bench) => {
  const texts = [
    corpusText("fairy/chess960-annan-5.0.txt"),
    corpusText("retractors/example-pacific-2.txt"),
    "Forderung h#2 Steine Weiss Kc1 Ta1 Gb2 Schwarz Kh8 Bg7h7\nBemerkung mein\nZwilling Versetze c1 d1\n",
    "# first\nStip #1 Forsyth 3k4/8/3K4/8/8/8/8/R7 Option NoCastling a1 Remark 1.Rb1 was tried\n" +
      "Twin Move a1 h1\n",
    `# my file\n${olive}`,
  ];
  await bench.type(
    "Title Mine\nForsyth 4k3/8/8/8/8/8/8/4K3\nStip a=>b0.5\nForsyth 3k4/8/8/8/8/8/8/4K3\n",
  );
  for (const text of texts) await bench.type(text);
  await bench.problems();
  const file = await bench.download("Save all for Olive");
  assert.match(
    await bench.at("#notice").innerText(),
    /^Not in the Olive file: "Mine[^"]*" \([^"]*$/,
  );
  const sorted = (all: object[]): string[] => all.map((one) => JSON.stringify(one)).sort();
  assert.deepEqual(sorted(answers(file)), sorted(texts.flatMap(answers)));
  assert.match(file, /"mein"/);
  assert.match(file, /"first","1.Rb1 was tried"/);
  assert.doesNotMatch(file, /---\n# my file/);
  assert.match(file, /b: "Move a1 h1"/);
});

scenario("a PGN file and a retractor in words go on the board", async (bench) => {
  for (const text of [
    corpusText("generated/chess960.pgn"),
    "A. Composer\nWhite: Ka2 Qh5 Pb3 Pc2\nBlack: Ka4 Pg7\n-1 & h#1.5\n",
  ]) {
    await bench.type(text);
    await bench.press("Edit it on the board");
    assert.ok(await bench.at("#palette").isVisible());
    assert.deepEqual(answers(await bench.text()), answers(text).slice(0, 1));
  }
});
