// Solutions as a list, in which a line with variations folds and unfolds.
import { button, make, textButton } from "../dom.ts";
import type { Solution } from "../solving/solutions.ts";
import { lineText } from "./moves.ts";

function foldButton(label: string, children: HTMLElement, fill: () => void): HTMLButtonElement {
  const fold = button("fold", () => {
    if (children.hidden) fill();
    children.hidden = !children.hidden;
    fold.setAttribute("aria-expanded", String(!children.hidden));
  });
  fold.setAttribute("aria-label", `Variations of ${label}`);
  fold.setAttribute("aria-expanded", "false");
  children.hidden = true;
  return fold;
}

export function treeItems(
  solutions: Solution[],
  open: (solution: Solution) => void,
  isTop = true,
): HTMLElement[] {
  return solutions.map((solution) => {
    const { label, line, focus, children } = solution;
    const row = make("div", "row");
    const item = make("li", "", row);
    let fold: HTMLButtonElement | undefined;
    if (children.length > 0) {
      const list = make("ul");
      fold = foldButton(label, list, () => {
        if (list.childElementCount === 0) list.append(...treeItems(children, open, false));
      });
      row.append(fold);
      item.append(list);
      if (isTop && solutions.length === 1) fold.click();
    }
    const choose = (): void => {
      if (!line) {
        fold?.click();
        return;
      }
      document.querySelector(".solution[aria-current]")?.removeAttribute("aria-current");
      entry.setAttribute("aria-current", "true");
      open(solution);
    };
    const entry = make("div", "solution");
    entry.append(line || fold ? textButton("label", choose, label) : make("b", "", label));
    if (line)
      entry.append(" ", textButton("line", choose, lineText(line, isTop ? 0 : (focus ?? 0))));
    row.append(entry);
    return item;
  });
}
