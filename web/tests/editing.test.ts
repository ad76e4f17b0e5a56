// The board, the text, and what outlasts the page.
import assert from "node:assert/strict";

import { isFirefox } from "../tools/browser.ts";
import { runNative } from "../tools/native.ts";
import { openPage, scenario, snapshot } from "./support.ts";

scenario("the board and the text keep in step, by pointer and by keyboard", async (bench) => {
  await bench.type("Remark mine\nStipulation dia1.0\nForsyth 4k3/8/8/8/8/8/8/R3K3\n");
  assert.equal(await bench.square("a1"), "a1, white rook");
  await bench.drag("a1a4");
  await bench.press("Place a black knight");
  await bench.click("h8");
  await bench.press("Move units");
  await bench.at("#board [data-at=e2]").focus();
  for (const key of ["Q", "ArrowDown", "Enter", "ArrowLeft", "Enter"])
    await bench.page.keyboard.press(key);
  assert.equal(
    await bench.text(),
    "Remark mine\nStipulation dia1.0\nForsyth 4k2s/8/8/8/R7/8/4Q3/3K4\n",
  );

  await bench.page.keyboard.press("Delete");
  assert.match(await bench.at("#fault").innerText(), /White has no king/);
  assert.equal(await bench.square("a4"), "a4, white rook");
  await bench.press("Undo");
  assert.equal(await bench.square("d1"), "d1, white king");
  await bench.reload();
  await bench.press("Redo");
  assert.equal(await bench.square("d1"), "d1, empty");
});

scenario("a game is played under a condition from the list, and tested", async (bench) => {
  await bench.press("New");
  await bench.hit(bench.at("#conditions summary"));
  await bench.at("#condition-search").fill("andernach");
  assert.match(await bench.at(".condition").first().innerText(), /^AndernachChess\n.*colour/);
  await bench.hit(bench.at(".condition input").first());
  await bench.tab("Play");
  await bench.drag("e2e4");
  await bench.press("d5");
  await bench.click("e4");
  await bench.click("d5");
  await bench.at("#board .mark.recoloured").waitFor();
  assert.equal(await bench.square("d5"), "d5, black pawn, recoloured");
  await snapshot(bench, "play");

  await bench.reload();
  await bench.tab("Play");
  await bench.press("Test this diagram");
  assert.match(await bench.verdict(), /^Sound/);
  assert.match(
    await bench.text(),
    /dia1.5\nCondition AndernachChess\nForsyth rsbqkbsr\/ppp1pppp\/8\/3p4\//,
  );
});

scenario("moves are taken back, and impossible ones are set apart", async (bench) => {
  await bench.tab("Retract");
  await snapshot(bench, "retract");
  await bench.press("Ke7xBe8");
  assert.equal(await bench.square("e8"), "e8, white bishop, uncaptured");
  assert.equal(await bench.at("#caption").innerText(), "White to retract");
  await bench.press("Undo retraction");
  assert.equal(await bench.square("e8"), "e8, black king");
  assert.match((await bench.at("#refuted-list").textContent()) ?? "", /Ke7xQe8/);

  await bench.type("Forsyth 4k3/8/8/8/8/8/8/R3K3");
  await bench.tab("Retract");
  await bench.at("#retract-options button").first().waitFor();

  await bench.example("masand-remove-10.5");
  await bench.tab("Retract");
  assert.match(await bench.at("#retract-trouble").innerText(), /^Retractions left out.*: \d+/);

  await bench.example("chess960-annan-5.0");
  await bench.tab("Retract");
  assert.match(await bench.at("#retract-trouble").innerText(), /only for the array RQSBBKRS/);
});

scenario("retractions that a glance leaves open are judged in the background", async (bench) => {
  // The page's clock leaps, so that its own glance has no time.
  await bench.page.evaluate(`{
    const now = performance.now.bind(performance);
    let leaps = 0;
    performance.now = () => now() + 200 * ++leaps;
  }`);
  await bench.tab("Retract");
  await bench.at("#retract-options .legal").getByText("Ke7xBe8").waitFor();
  await bench.at("#retract-news:empty").waitFor({ state: "attached" });
  assert.equal(await bench.at("#retract-options .unknown").count(), 0);
  assert.equal(await bench.page.evaluate("orders.join()"), "judge");
});

scenario("bad input is shown at its place", async (bench) => {
  await bench.type("Author Rãican 𝄞\nStipulation dia4.0\nCondition Circe Andernack\n");
  assert.match(await bench.at("#fault").innerText(), /^Line 3, column 17: .*did you mean/);
  assert.equal(await bench.at("#backdrop mark").textContent(), "Andernack");
  assert.equal(await bench.at("#test").isDisabled(), true);
  await snapshot(bench, "bad-input");
  await bench.press("Line 3, column 17");
  await bench.page.keyboard.type("Masand");
  assert.match(await bench.text(), /Condition Circe Masand\n/);

  await bench.page.evaluate(`{
    const area = document.getElementById("text");
    area.value = "Title half \\ud834\\nCondi\\u00adtion \\u200bCirce Bogus";
    area.dispatchEvent(new Event("input"));
  }`);
  assert.equal(await bench.at("#backdrop mark").textContent(), "Bogus");

  await bench.example("orban-1976");
  await bench.type(`${await bench.text()}Condition Circe`);
  assert.match(await bench.at("#fault").innerText(), /follows the end of the problem/);
  assert.match(await bench.test(), /only about number 1 of the 2/);
});

scenario(
  "a link, a reload and the exports carry the user's text as text",
  async (bench) => {
    const title = `<img src=x onerror="throw 1"></textarea> & 100% #1 + \\end{diagram} Ré.`;
    const text = (await bench.text()).replace(
      "Author",
      `Title ${title}\nRemark id: ${title}\nAuthor`,
    );
    await bench.type(text);
    await bench.test();
    await bench.press("Copy link");
    await bench.page.getByText("The link is copied").waitFor();
    const link = await bench.page.evaluate<string>("navigator.clipboard.readText()");
    const other = await openPage(link);
    assert.equal(await other.text(), text);
    assert.ok((await other.at("#headings").innerText()).startsWith(title));
    assert.equal(await other.at("img").count(), 0);

    await other.type(`${text}\n`);
    await other.reload();
    assert.equal(await other.text(), `${text}\n`);
    await other.page.goto(link.replace("v=1", "v=2"));
    await other.page.getByText("another version").waitFor();
    assert.equal(await other.text(), `${text}\n`);
    await other.page.goto(link.slice(0, link.lastIndexOf("Remark")));
    await other.page.getByText("it is cut off").waitFor();
    assert.equal(await other.text(), `${text}\n`);
    assert.deepEqual(other.offences, []);
    await other.page.context().close();

    for (const name of ["SVG", "LaTeX", "PGN"])
      assert.equal(await bench.download(name), runNative(["export", "-", "--format", name], text));
  },
  isFirefox ? {} : { permissions: ["clipboard-read", "clipboard-write"] },
);
