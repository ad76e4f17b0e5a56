// The twins of the problem on the board, and the beginning of a further one.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, make, onClick, refill } from "../dom.ts";
import { turnings, withoutTwin, withTurnedTwin } from "../text/twins.ts";

export class TwinList {
  private readonly turning = byId("twin-turning", HTMLSelectElement);
  private readonly add = onClick("add-twin", () => {
    this.problem.beginTwin(!this.problem.beginsTwin);
  });

  constructor(private readonly problem: OpenProblem) {
    const { turning } = this;
    turning.append(...turnings.map(([label]) => new Option(label)));
    turning.addEventListener("change", () => {
      const words = turnings[turning.selectedIndex - 1]?.[1];
      turning.selectedIndex = 0;
      if (words) problem.rewrite(() => withTurnedTwin(problem, words));
    });
    problem.onChange(this.draw.bind(this));
    this.draw();
  }

  private draw(): void {
    const { problem } = this;
    const { twins, entry: shown, isPopeye, identity } = problem.description;
    const chips = twins.map((twin, index) => {
      const { entry, name, change } = twin;
      const label = `${name || "a"}) ${change || (index === 0 ? "diagram" : "has an error")}`;
      const chip = button("chip", () => problem.go({ entry }), label);
      chip.ariaPressed = String(entry === shown && !problem.beginsTwin);
      const drop = (): boolean => problem.rewrite(() => withoutTwin(problem, twin), entry);
      const remove = button("link", drop, "×");
      remove.ariaLabel = `Remove twin ${name}`;
      return make("span", "", chip, ...(isPopeye && index > 0 ? [remove] : []));
    });
    refill(box("twin-list"), chips.length > 1 ? chips : []);
    this.add.hidden = !isPopeye || !identity;
    this.add.textContent = problem.beginsTwin ? "No twin after all" : "Add a twin";
    box("twin-news").hidden = !problem.beginsTwin;
  }
}
