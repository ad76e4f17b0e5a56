// The text of the problem, with an error shown at its place.
import type { OpenProblem } from "../open_problem.ts";
import { box, button, byId, make, onClick, sentence } from "../dom.ts";
import type { Fault } from "../protocol.ts";
import { spanOf } from "../text/places.ts";

export class TextEditor {
  private readonly area = byId("text", HTMLTextAreaElement);
  private readonly entries = byId("entry", HTMLSelectElement);
  private readonly undo = onClick("undo", () => {
    this.problem.undo();
  });
  private readonly redo = onClick("redo", () => {
    this.problem.redo();
  });

  constructor(private readonly problem: OpenProblem) {
    const { area, entries } = this;
    let [selected, replacesAll] = [0, false];
    area.addEventListener("beforeinput", () => {
      const { value, selectionStart: start, selectionEnd: end } = area;
      selected = end - start;
      replacesAll = value.trim() !== "" && (value.slice(0, start) + value.slice(end)).trim() === "";
    });
    area.addEventListener("input", () => {
      // Several lines may come as several events.
      if (area.value === problem.subject.text) return;
      const growth = area.value.length - problem.subject.text.length;
      if (replacesAll && selected > 1) problem.replace(area.value);
      else problem.type(area.value, selected === 0 && Math.abs(growth) <= 2);
      replacesAll = false;
    });
    area.addEventListener("scroll", () => {
      box("backdrop").scrollTop = area.scrollTop;
    });
    entries.addEventListener("change", () => {
      if (!problem.go({ entry: entries.selectedIndex })) this.draw();
    });
    problem.onChange(() => {
      this.draw();
    });
    this.draw();
  }

  private draw(): void {
    const { area, entries, problem } = this;
    const { titles, entry, error, firstError } = problem.description;
    if (area.value !== problem.subject.text) area.value = problem.subject.text;
    this.undo.disabled = !problem.canUndo;
    this.redo.disabled = !problem.canRedo;
    box("entry-field").hidden = titles.length < 2;
    entries.replaceChildren();
    for (const title of titles) entries.append(make("option", "", title));
    entries.selectedIndex = entry;
    this.drawFault(error ?? firstError);
  }

  private drawFault(fault: Fault | undefined): void {
    const { area } = this;
    area.setAttribute("aria-invalid", String(fault !== undefined));
    box("backdrop").replaceChildren();
    box("fault").replaceChildren(fault ? sentence(fault.cause) : "");
    if (!fault || fault.line === 0) return;
    const text = area.value;
    const [start, end] = spanOf(text, fault);
    const word = make("mark", "", text.slice(start, end) || " ");
    box("backdrop").append(text.slice(0, start), word, `${text.slice(end)}\n`);
    box("backdrop").scrollTop = area.scrollTop;
    const select = (): void => {
      area.focus();
      area.setSelectionRange(start, end);
      area.scrollTop = word.offsetTop - area.clientHeight / 2;
    };
    const place = `Line ${String(fault.line)}, column ${String(fault.column)}`;
    box("fault").prepend(button("link", select, place), ": ");
  }
}
