// Puts the page together.
import { OpenProblem } from "./open_problem.ts";
import { box, byId, notify } from "./dom.ts";
import { reloadsForThreads } from "./isolation.ts";
import { readLink } from "./link.ts";
import { EditMode } from "./modes/edit.ts";
import { PlayMode } from "./modes/play.ts";
import { RetractMode } from "./modes/retract.ts";
import { Tabs } from "./modes/tabs.ts";
import { ViewMode } from "./modes/view.ts";
import { causeOf, Solver } from "./solver.ts";
import type { Solution } from "./solving/solutions.ts";
import { WorkerPool } from "./solving/worker_pool.ts";
import { Collection } from "./storage/collection.ts";
import { newWork } from "./storage/work.ts";
import { Board } from "./widgets/board.ts";
import { CollectionPanel } from "./widgets/collection_panel.ts";
import { ConditionPicker } from "./widgets/condition_picker.ts";
import { TermsFields } from "./widgets/terms_fields.ts";
import { TestPanel } from "./widgets/test_panel.ts";
import { TextEditor } from "./widgets/text_editor.ts";
import { type Example, setUpToolbar } from "./widgets/toolbar.ts";
import { TwinList } from "./widgets/twin_list.ts";

async function fetched(name: string): Promise<Response> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing on the server`);
  return response;
}

/** The address then loses the problem, so that a reload keeps later changes. */
function followLink(problem: OpenProblem): void {
  try {
    const subject = readLink(location.hash);
    if (subject && problem.start(subject, true))
      history.replaceState(null, "", location.href.split("#")[0]);
  } catch (error) {
    notify(`The link cannot be opened: ${causeOf(error)}.`);
  }
}

async function main(): Promise<void> {
  if (await reloadsForThreads()) return;
  const [code, examples] = await Promise.all([
    fetched("solver.wasm").then(async (file) => WebAssembly.compile(await file.arrayBuffer())),
    fetched("examples.json").then((file) => file.json() as Promise<Example[]>),
  ]);
  const text = examples.find(({ id }) => id === "orban-1976")?.text ?? "";
  const collection = new Collection();
  const solver = await Solver.of(code, { threads: 1, memory: 256 });
  const problem = new OpenProblem(solver, collection, collection.resume() ?? newWork(text));
  notify("");
  box("workbench").hidden = false;

  const board = new Board(box("board"));
  const pool = new WorkerPool(code);
  const view = new ViewMode(problem, board);
  const tabs = new Tabs(problem, {
    edit: new EditMode(problem, board),
    play: new PlayMode(problem, board, pool, () => {
      tabs.choose("edit");
      void panel.test(false);
      box("test").focus();
    }),
    retract: new RetractMode(problem, board, pool),
    view,
  });
  const showDiagram = (): void => {
    if (box("result").hidden) tabs.choose("edit");
  };
  const showSolution = (solution: Solution, byChoice: boolean): void => {
    if (!byChoice && tabs.currentName === "view" && view.isChosen) return;
    view.open(solution, byChoice);
    // The end of a test takes the board from nobody who is busy with it.
    if (byChoice || tabs.currentName === "view" || (solution.model && tabs.currentName === "edit"))
      tabs.choose("view");
    if (byChoice) box("boards").scrollIntoView({ block: "nearest" });
  };
  const panel = new TestPanel(problem, pool, showDiagram, showSolution, () => {
    tabs.choose("play");
    byId("repair", HTMLDetailsElement).open = true;
    box("repair").scrollIntoView({ block: "nearest" });
  });
  new TwinList(problem);
  new TextEditor(problem);
  new TermsFields(problem);
  new ConditionPicker(problem);
  new CollectionPanel(problem);
  setUpToolbar(problem, examples, () => {
    const found = problem.description.intended?.length ? undefined : view.game();
    return tabs.current.game?.() ?? found;
  });

  followLink(problem);
  void panel.resume();
  addEventListener("hashchange", () => {
    followLink(problem);
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) void panel.test();
  });
}

main().catch((error: unknown) => {
  notify(
    `The page could not start: ${causeOf(error)}. It needs a web server and a recent browser.`,
  );
});
