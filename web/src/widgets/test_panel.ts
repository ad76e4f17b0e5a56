// The button that tests the problem, the progress, the verdict and the solutions.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, make, notify, onClick, refill, sentence } from "../dom.ts";
import type { Subject, Terms, Words } from "../protocol.ts";
import type { WorkerPool } from "../solving/worker_pool.ts";
import { type Conclusion, Run } from "../solving/run.ts";
import { gamesOf, type Solution, SolutionList } from "../solving/solutions.ts";
import { CheckpointSlot } from "../storage/checkpoints.ts";
import { type Result, Results } from "../storage/results.ts";
import { PreferenceFields } from "./preferences.ts";
import { treeItems } from "./tree.ts";

const noResult: Words = {
  tone: "open",
  headline: "No result: nothing is proven",
  proven: [],
  unproven: [],
  notes: [],
};

function findings(title: string, items: string[]): HTMLElement[] {
  if (items.length === 0) return [];
  return [make("h4", "", title), make("ul", "", ...items.map((item) => make("li", "", item)))];
}

/** The printed line of a retractor, if it fails. */
function refutedIn(solutions: Solution[]): Solution | undefined {
  return solutions.find(({ label }) => label.endsWith("(the printed line is refuted)"));
}

function refutationOf({ children }: Solution): HTMLElement {
  const defences = children.flatMap((group) => group.children.map(({ label }) => label));
  const defence = defences.find((label) => label.endsWith(" refutes it")) ?? "it is refuted";
  return make("p", "trouble", make("b", "", `The printed line fails: ${defence}.`));
}

function wordsOf({ outcome, solver }: Result): Words {
  const words = outcome?.words ?? noResult;
  if (solver === SOLVER_BUILD) return words;
  const notes = [
    "Another version of the solver found this. Test again to be sure.",
    ...words.notes,
  ];
  return { ...words, tone: "open", headline: `Earlier: ${words.headline}`, notes };
}

export class TestPanel {
  private readonly preferences: PreferenceFields;
  private readonly results: Results;
  private readonly button = onClick("test", () => {
    if (this.run) this.stop();
    else void this.test();
  });
  private readonly single = onClick("test-one", () => void this.test(false));
  private run: Run | undefined;
  /** The problem or twin of the text that the run is about. */
  private runEntry = 0;
  /** That one, and those that are still to come. */
  private waiting: number[] = [];

  constructor(
    private readonly problem: OpenProblem,
    private readonly pool: WorkerPool,
    private readonly onStart: () => void,
    private readonly open: (solution: Solution, byChoice: boolean) => void,
    private readonly mend: () => void,
  ) {
    this.preferences = new PreferenceFields(problem.collection);
    this.results = new Results(problem.collection);
    problem.onChange(() => {
      this.draw();
    });
    addEventListener("beforeunload", (event) => {
      if ((this.run && !this.run.isSaved) || !box("unsaved").hidden) event.preventDefault();
    });
    // A page that crashes notes nothing, and so does not run into the same crash again.
    addEventListener("pagehide", () => {
      if (this.run) problem.collection.noteTest(problem.subject.text, this.waiting);
    });
    this.draw();
  }

  /** Goes on with the test that a reload has cut short. */
  async resume(): Promise<void> {
    const entries = this.problem.collection.takeTest(this.problem.subject.text);
    if (entries.length > 0) await this.testEach(entries);
  }

  /** The problem on the board, and with `all` then the other problems and twins of the text. */
  async test(all = true): Promise<void> {
    const { problem } = this;
    const { titles, entry: shown, error } = problem.description;
    if (problem.isLocked || (error && (!all || titles.length < 2))) return;
    const others = all ? [...titles.keys()].filter((entry) => entry !== shown) : [];
    await this.testEach([shown, ...others]);
  }

  private async testEach(entries: number[]): Promise<void> {
    const { problem } = this;
    if (problem.isLocked) return;
    notify("");
    if (!problem.collection.find(problem.work.id)) problem.save();
    this.onStart();
    this.lock(true);
    for (const [index, entry] of entries.entries()) {
      this.waiting = entries.slice(index);
      const subject = { ...problem.subject, entry };
      const conclusion = await this.testOne(subject);
      if (!this.results.add(problem.work.id, subject, conclusion))
        notify("The browser does not keep this result, so it will not outlast a reload.");
      if (conclusion.wasStopped) break;
    }
    this.run = undefined;
    this.lock(false);
    const solutions = this.draw();
    const refuted = refutedIn(solutions);
    const telling = solutions.find(({ model }) => model) ?? solutions.find(({ line }) => line);
    if (refuted) this.open(refuted, true);
    else if (telling) this.open(telling, false);
  }

  private async testOne(subject: Subject): Promise<Conclusion> {
    const { solver, description } = this.problem;
    const isShown = subject.entry === description.entry;
    const { terms, error } = isShown ? description : this.problem.read(subject);
    if (!terms || error)
      return { refusal: error, games: [], failures: [], wasStopped: false, seconds: 0 };
    const list = this.solutionList(terms);
    let listed = 0;
    const slot = new CheckpointSlot(this.problem.work.id, subject);
    const run = new Run(this.pool, solver, subject, terms, slot);
    const ticker = setInterval(() => {
      this.drawProgress(run, terms);
      if (isShown && run.games.size > listed)
        this.drawSolutions(list.of([...run.games.values()].slice(0, 100)));
      listed = run.games.size;
    }, 250);
    [this.run, this.runEntry] = [run, subject.entry];
    this.draw();
    this.drawProgress(run, terms);
    const conclusion = await run.finish(this.preferences.read());
    clearInterval(ticker);
    return {
      ...conclusion,
      games: conclusion.games.filter(({ moves }) => moves.length < terms.plies),
    };
  }

  private stop(): void {
    this.run?.stop();
    this.button.textContent = "Stopping…";
  }

  private lock(isLocked: boolean): void {
    this.problem.isLocked = byId("text", HTMLTextAreaElement).readOnly = isLocked;
  }

  private solutionList(terms: Terms): SolutionList {
    const { solver, subject, description } = this.problem;
    return new SolutionList(solver, subject, terms, description.intended ?? []);
  }

  private draw(): Solution[] {
    const { work, subject, description } = this.problem;
    const { terms, error, titles } = description;
    const results = titles.map((_, entry) =>
      this.run && entry === this.runEntry
        ? undefined
        : this.results.find(work.id, { ...subject, entry }),
    );
    const result = error ? undefined : results[subject.entry];
    const idle = titles.length > 1 ? `Test all ${String(titles.length)}` : "Test";
    this.button.textContent = this.run ? "Stop" : idle;
    this.button.classList.toggle("stop", this.run !== undefined);
    this.button.disabled = error !== undefined && titles.length < 2;
    this.single.hidden = titles.length < 2 || this.run !== undefined;
    this.single.disabled = error !== undefined;
    box("running").hidden = !this.run;
    box("verdict").replaceChildren();
    this.drawOverview(results);
    const reports = results.flatMap((one, entry) =>
      one?.outcome
        ? `${titles.length > 1 ? `${titles[entry] ?? ""}\n` : ""}${one.outcome.text}`
        : [],
    );
    box("report-box").hidden = reports.length === 0;
    box("report").textContent = reports.join("\n");
    let solutions: Solution[] = [];
    if (terms && result) {
      this.drawVerdict(result);
      const { outcome } = result;
      if (outcome && result.solver === SOLVER_BUILD)
        solutions =
          outcome.tree ?? this.solutionList(terms).of(gamesOf(outcome.report, result.games));
    }
    this.drawSolutions(solutions);
    return solutions;
  }

  private drawOverview(results: (Result | undefined)[]): void {
    const { titles, entry: shown } = this.problem.description;
    const rows = results.map((result, entry) => {
      const open = button("link", () => this.problem.go({ entry }), titles[entry] ?? "");
      open.ariaCurrent = String(entry === shown);
      let { tone, headline } = result ? wordsOf(result) : { tone: "", headline: "Not tested" };
      if (result?.refusal) [tone, headline] = ["bad", sentence(result.refusal.cause)];
      if (this.run && entry === this.runEntry) headline = "Testing…";
      return make("li", "", open, " ", make("span", tone, headline));
    });
    refill(box("overview"), rows.length > 1 ? rows : []);
  }

  private drawVerdict(result: Result): void {
    const { failures, refusal, wasStopped, isKept } = result;
    const { tone, headline, proven, unproven, notes } = wordsOf(result);
    const remarks = [...(wasStopped ? ["The test was stopped."] : []), ...failures, ...notes];
    if (isKept) remarks.push("This is from an earlier test. The last one found less.");
    if (refusal) remarks.push(`The problem cannot be tested: ${refusal.cause}.`);
    const { titles, entry, terms, intended } = this.problem.description;
    const isSpoilt = ["cooked", "short"].includes(result.outcome?.report.verdict ?? "");
    const canMend = isSpoilt && terms?.isGame && intended?.length;
    if (titles.length > 1)
      remarks.push(
        `This is only about number ${String(entry + 1)} of the ${String(titles.length)} problems and twins in the text.`,
      );
    const refuted = refutedIn(result.outcome?.tree ?? []);
    const seconds = result.seconds.toFixed(result.seconds < 10 ? 2 : 0);
    box("verdict").append(
      make(
        "div",
        `verdict ${tone}`,
        make("header", "", make("h3", "", headline), make("small", "", `${seconds} s`)),
        ...(refuted ? [refutationOf(refuted)] : []),
        ...findings("Proven", proven),
        ...findings("Not proven", unproven),
        ...remarks.map((remark) => make("p", "", remark)),
        ...(canMend ? [make("p", "", button("", this.mend, "Mend it…"))] : []),
      ),
    );
  }

  private drawProgress(run: Run, terms: Terms): void {
    const games = [...run.games.values()];
    const whole = games.filter((game) => game.moves.length === terms.plies).length;
    const seconds = Math.floor(run.seconds);
    const news = [`Searching for ${String(seconds)} s`];
    if (whole > terms.intendedCount) news.push("cooked");
    if (whole > 0) news.push(`solutions so far: ${String(whole)}`);
    if (whole < games.length) news.push("a shorter game exists");
    box("news").textContent = news.join("; ");
    const { advance, earlierSeconds, isSaved } = run;
    byId("advance", HTMLProgressElement).value = advance.fraction;
    box("stage").textContent = [
      sentence(`${advance.stage}; ${advance.timeLeft}`),
      ...(earlierSeconds > 0 ? [`It went on from ${earlierSeconds.toFixed(0)} s.`] : []),
      ...(isSaved ? ["It is saved, and will go on after a stop or a reload."] : []),
    ].join(" ");
  }

  private drawSolutions(solutions: Solution[]): void {
    refill(
      box("solutions"),
      treeItems(solutions, (solution) => {
        this.open(solution, true);
      }),
    );
  }
}
