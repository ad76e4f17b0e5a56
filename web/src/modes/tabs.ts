// Which mode has the board.
import type { OpenProblem } from "../open_problem.ts";
import { box, byId, onClick } from "../dom.ts";
import { hideVerdict, type Mode } from "./mode.ts";

const names = ["edit", "play", "retract", "view"] as const;
export type ModeName = (typeof names)[number];

export class Tabs {
  private name: ModeName = "edit";
  private readonly array = byId("array", HTMLInputElement);

  constructor(
    private readonly problem: OpenProblem,
    private readonly modes: Record<ModeName, Mode>,
  ) {
    for (const [index, name] of names.entries()) {
      const tab = onClick(`${name}-tab`, () => {
        this.choose(name);
      });
      tab.addEventListener("keydown", ({ key }) => {
        const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[key];
        const next = step && names[(index + step) % names.length];
        if (!next) return;
        this.choose(next);
        box(`${next}-tab`).focus();
      });
    }
    this.array.addEventListener("change", () => {
      problem.work.array = this.array.value;
      problem.save();
      modes.retract.reset?.();
      this.choose(this.name);
    });
    let [work, diagram] = [problem.work, problem.description.board];
    problem.onChange(() => {
      for (const mode of Object.values(modes)) mode.reset?.();
      // A game goes on under other conditions, but a new diagram must be seen.
      const { board = diagram } = problem.description;
      const isSame = work === problem.work && board === diagram;
      this.choose(this.name === "play" && isSame ? "play" : "edit");
      [work, diagram] = [problem.work, board];
    });
    this.choose("edit");
  }

  get current(): Mode {
    return this.modes[this.name];
  }

  get currentName(): ModeName {
    return this.name;
  }

  choose(chosen: ModeName): void {
    const { description, work } = this.problem;
    this.current.leave?.();
    this.name = chosen;
    for (const name of names) {
      box(`${name}-tab`).setAttribute("aria-selected", String(name === chosen));
      box(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
      box(`${name}-panel`).hidden = name !== chosen;
    }
    box("second").hidden = true;
    box("headings").textContent = description.headings.join(" · ");
    box("array-field").hidden =
      !description.terms?.anyArray || chosen === "edit" || chosen === "view";
    this.array.value = work.array || (description.intended?.[0]?.array ?? "RSBQKBSR");
    hideVerdict(false);
    this.current.draw();
  }
}
