// One problem, shown truthfully, and changed without a keyword.
import assert from "node:assert/strict";

import type { Locator } from "playwright-core";

import { solveNatively } from "../tools/native.ts";
import { corpusText, scenario, snapshot } from "./support.ts";

scenario("the game belongs to its problem, and no verdict stands beside another", async (bench) => {
  assert.match(await bench.test(), /^Sound/);
  await bench.tab("Play");
  const game = "1.e4 e6 2.Bb5 Ke7 3.Bxd7 c6 4.Be8 Kxe8";
  assert.ok(await bench.at(".verdict").isVisible());
  await bench.hit(bench.at("#play-moves .ply").first());
  assert.equal(await bench.at("#play-moves").innerText(), game);
  assert.equal(await bench.at(".verdict").isVisible(), false);
  for (const move of ["a6", "a3"]) await bench.press(move);
  await bench.hit(bench.at("#other-lines summary"));
  assert.equal(await bench.at("#line-list li").innerText(), game);
  await bench.hit(bench.at("#along"));
  await bench.at('.ply[data-tone="bad"]').waitFor();
  assert.equal(await bench.at("#along-news").innerText(), "Cooked after 2.a3");
  assert.equal(await bench.at('.ply[data-tone="good"]').count(), 2);
  await snapshot(bench, "other-line");
  assert.match(await bench.test(), /^Sound/);
  assert.equal(await bench.square("a3"), "a3, empty");

  await bench.tab("Play");
  await bench.press("Test this diagram");
  assert.match(await bench.verdict(), /^Cooked\n[^]*Exactly 2 solutions/);
  assert.equal(
    await bench.text(),
    corpusText("orthodox/orban-1976.txt")
      .replace("dia4.0", "dia1.5")
      .replace(/Forsyth .*/, "Forsyth rsbqkbsr/1ppppppp/p7/8/4P3/P7/1PPP1PPP/RSBQKBSR")
      .replace(game, "1.e4 a6 2.a3"),
  );
  await bench.press("New");
  await bench.tab("Play");
  assert.equal(await bench.at("#play-moves").innerText(), "");
  await bench.press("h4");
  assert.match(await bench.download("PGN"), /^(?![^]*Orb)[^]*\n1\. h4 \*/);
});

scenario("a newcomer sets up Orban's game, and one under Circe", async (bench) => {
  await bench.press("New");
  for (const move of ["e2e4", "e7e6", "c7c6"]) await bench.drag(move);
  await bench.press("Remove units");
  for (const square of ["f1", "d7"]) await bench.click(square);
  await bench.fill("Authors", "Tibor Orban; A. Friend");
  assert.match(await bench.test(), /^Short/);
  await bench.hit(bench.at("#exact"));
  assert.match(await bench.test(), /^Sound/);
  assert.match(
    await bench.text(),
    /^Author Tibor Orban\nAuthor A. Friend\nStipulation exact-dia4.0\n/,
  );

  await bench.hit(bench.at("#conditions summary"));
  await bench.at("#condition-search").fill("parrain");
  await bench.hit(bench.at(".condition input").first());
  for (const modifier of ["Equipollents", "Turncoats", "White only"]) await bench.press(modifier);
  assert.match(await bench.text(), /\nCondition Circe White Equipollents Turncoats\n/);
  await snapshot(bench, "conditions");
  for (const modifier of ["Equipollents", "Turncoats", "White only"]) await bench.press(modifier);
  await bench.tab("Play");
  for (const move of ["e4", "d5"]) await bench.press(move);
  await bench.drag("e4d5");
  await bench.press("Test this diagram");
  assert.match(await bench.verdict(), /^Sound/);
  assert.match(
    await bench.text(),
    /exact-dia1.5\nCondition Circe\nForsyth rsbqkbsr\/pppppppp\/8\/3P4/,
  );
  await bench.fill("Solutions", "2");
  assert.match(await bench.test(), /^Unintended|^Not as intended/);
  await bench.fill("Moves", "2.5");
  await bench.press("Remove the printed solution");
  assert.equal(await bench.at("#fault").innerText(), "");
});

scenario("the controls change one problem of several, in its own language", async (bench) => {
  const before =
    "AnfangProblem\nForderung #2\nSteine Weiss Kc8 Ta1 Bb6 Schwarz Kb8\nWeiteresProblem\n";
  const own = "Steine Weiss Kc8 Ta1 Schwarz Ka8\n";
  await bench.type(
    `${before}Forderung #2 ${own}Zwilling Forderung #1\nEndeProblem\n`.replace("Kb8", "Kh8"),
  );
  await bench.at("#entry").selectOption({ index: 1 });
  await bench.at("#kind").selectOption("h#");
  await bench.fill("Authors", "Müller");
  assert.match(
    await bench.text(),
    /^Anf.*\nForderung #2\n[^]*Problem\nAutor Müller\nForderung h#2 Steine.*\nZwilling Forderung #1\n/,
  );
  await bench.press("Fairy…");
  await bench.at("#other-colour").selectOption("neutral");
  await bench.click("d4");
  assert.equal(await bench.square("d4"), "d4, neutral fairy piece G");
});

scenario("units are dragged from the palette, unknown and fairy ones too", async (bench) => {
  const tool = (name: string): Locator => bench.page.getByRole("button", { name });
  await bench.press("New");
  await bench.fill("Moves", "0.5");
  await bench.press("Remove units");
  await bench.click("e2");
  await bench.carry(tool("unknown white unit"), "e4");
  assert.equal(await bench.square("e4"), "e4, unknown white unit");
  await bench.carry(tool("unknown black unit").and(bench.at(".unit")), "d8");
  await bench.press("Place an unknown unit of either colour");
  await bench.click("a1");
  await snapshot(bench, "unknown");
  assert.match(await bench.test(), /^Sound/);
  assert.match(await bench.at(".solution .line").innerText(), /^1.e4$/);

  await bench.type("Stipulation h#2\nForsyth 7k/8/8/8/8/8/8/2K5\n");
  await bench.carry(tool("Place a white rook"), "a1");
  await bench.press("Fairy…");
  await bench.fill("Popeye's code of the unit", "NR");
  await bench.carry(tool("Place the fairy unit"), "b2");
  assert.equal(await bench.square("a1"), "a1, white rook");
  assert.equal(await bench.square("b2"), "b2, white fairy piece NR");

  // In German, L is the bishop.
  await bench.type("Forderung h#2\nSteine Weiss Kc1 Schwarz Kh8\n");
  await bench.fill("Popeye's code of the unit", "L");
  await bench.carry(tool("Place the fairy unit"), "b2");
  assert.equal(await bench.square("b2"), "b2, white fairy piece L");
});

scenario("twins are made, changed and removed without a keyword", async (bench) => {
  const diagram = "Forderung #2\nForsyth klK5/bb6/1B6/8/8/8/8/T7\n";
  const next = "WeiteresProblem\nForderung #1\nForsyth k7/8/1K6/8/8/8/8/7T\n";
  await bench.type(diagram + next);
  await bench.press("Add a twin");
  await snapshot(bench, "new-twin");
  await bench.drag("a1a2");
  await bench.drag("a2a3");
  await bench.press("Place a black knight");
  await bench.click("h1");
  await bench.press("Add a twin");
  await bench.at("#kind").selectOption("h#");
  await bench.hit(bench.at("#conditions summary"));
  await bench.at("#condition-search").fill("madrasi");
  await bench.hit(bench.at(".condition input").first());
  await bench.press("Add a twin");
  await bench.at("#twin-turning").selectOption({ label: "Mirror a1 ↔ h1" });
  assert.equal(await bench.square("h1"), "h1, white rook");
  const twins = [
    "Zwilling Hinzufuegen Schwarz Sh1 Versetze a1 a3\n",
    "Zwilling Forderung h#2 Bedingung Madrasi\n",
    "Zwilling Spiegelung a1<-->h1\n",
  ];
  assert.equal(await bench.text(), diagram + twins.join("") + next);

  await bench.press("Remove units");
  await bench.click("h8");
  assert.match(await bench.at("#notice").innerText(), /^Nothing was changed: Black has no king/);
  await bench.press("Remove twin c");
  assert.equal(await bench.text(), diagram + twins.toSpliced(1, 1).join("") + next);
});

scenario("a twin stays while another continues it, and its game is tested alone", async (bench) => {
  const text = `Author Me
Stipulation exact-dia1.0
Forsyth rsbqkbsr/pppp1ppp/4p3/8/4P3/8/PPPP1PPP/RSBQKBSR
Twin Move e6 e5
Twin Continued Move e4 e3
`;
  await bench.type(text);
  await bench.press("Remove twin b");
  assert.match(await bench.at("#notice").innerText(), /twin c\) continues this one/);
  assert.equal(await bench.text(), text);
  await bench.press("b) Move e6 e5");
  await bench.tab("Play");
  await bench.drag("a2a3");
  await bench.hit(bench.at("#repair summary"));
  await bench.press("Find sound versions");
  await bench.at("#versions li").first().waitFor();
  await bench.drag("a7a5");
  await bench.drag("h2h3");
  assert.equal(await bench.at("#versions li").count(), 0);
  await bench.press("Test this diagram");
  assert.match(await bench.verdict(), /^Cooked/);
  assert.match(await bench.text(), /^Author Me\nStipulation exact-dia1.5\n/);
});

scenario("a cook is mended, and the thematic move stays", async (bench) => {
  await bench.type(`Author A. Composer
Stipulation dia3.0
Forsyth rsbqk1sr/pppp1ppp/4p3/8/3PP3/2b5/PP3PPP/RSBQKBSR
Remark solution: 1.e4 e6 2.d4 Bb4+ 3.c3 Bxc3+
`);
  assert.match(await bench.test(), /^Cooked/);
  await bench.press("Mend it…");
  await bench.press("Keep 3...Bxc3+");
  assert.equal(await bench.at("#play-moves .thematic").innerText(), "Bxc3+");
  await bench.at("#fates").fill("e4 flies");
  await bench.press("Find sound versions");
  await bench
    .at("#repair-news")
    .getByText(/e4|flies/)
    .waitFor();
  await bench.at("#fates").fill("");
  await bench.press("Find sound versions");
  await bench.at("#versions li").first().waitFor();
  const versions = await bench.at("#versions .line").allInnerTexts();
  for (const version of versions) assert.match(version, /Bxc3/);
  const problems = versions.map((version) => `Remark solution: ${version}\n`).join("NextProblem\n");
  assert.deepEqual(
    solveNatively(problems).map(({ verdict }) => verdict),
    versions.map(() => "sound"),
  );
  await bench.hit(bench.at("#versions .label").first());
  assert.equal(await bench.at("#play-moves").innerText(), versions[0]);
  await snapshot(bench, "repair");
  await bench.press("Test this diagram");
  assert.match(await bench.verdict(), /^Sound/);
  assert.match(await bench.text(), /^Author A. Composer\n/);
});

scenario("one test covers all twins", async (bench) => {
  await bench.type("Stip #2 Forsyth kbK5/pp6/1P6/8/8/8/8/R7\nTwin Stip #1\nTwin Remove c8\n");
  await bench.test();
  const rows = (await bench.at("#overview span").allInnerTexts()).join("\n");
  assert.match(rows, /^Sound\nNo solution\n.*king/);
  assert.match(
    (await bench.at("#report").textContent()) ?? "",
    /a\)[^]*Sound[^]*b\)[^]*No solution/,
  );
  await snapshot(bench, "twins");
});

scenario("a refused paste shows no diagram, and free text goes on the board", async (bench) => {
  await bench.append("Bogus");
  await bench.type("Stipulation dia4.0\nForsyth rsbq/9\n");
  assert.equal(await bench.square("e1"), "e1, empty");
  assert.match(await bench.at("#caption").innerText(), /^No diagram/);

  await bench.type("T. Orban\nrnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR\n8\n");
  await bench.press("Edit it on the board");
  await bench.drag("a2a3");
  assert.match(await bench.text(), /^Title T. Orban\nStipulation exact-dia4.0\nForsyth .*\/P7\//);
});
