// The tools for the diagram. A unit is chosen and then placed, or dragged to its square.
import { box, button, byId, make } from "../dom.ts";
import type { Square } from "../protocol.ts";
import { type Board, unknownSign } from "./board.ts";
import { kindNames, nameOf, tagOf, type Unit, unknownCode } from "./units.ts";

export type Tool = "move" | "remove" | Unit;

/** A pointer that moves less than this, in pixels, has clicked. */
const leastDrag = 6;

function plain(colour: Unit["colour"], code: string): Unit {
  return { colour, code, isRoyal: false, isMirrored: false };
}

function faceOf(unit: Unit): Element[] {
  if (unit.code === unknownCode) return [unknownSign(unit)];
  const namespace = "http://www.w3.org/2000/svg";
  const image = document.createElementNS(namespace, "svg");
  const use = document.createElementNS(namespace, "use");
  const letter = unit.code in kindNames ? unit.code : unit.code === "NR" ? "N" : "Q";
  image.setAttribute("viewBox", "0 0 40 40");
  use.setAttribute("href", `#${unit.colour === "black" ? "b" : "w"}${letter.toLowerCase()}`);
  image.append(use);
  return tagOf(unit) ? [image, make("span", "tag", tagOf(unit))] : [image];
}

/** The one that the fields describe. */
function otherUnit(): Unit {
  const code = byId("other-code", HTMLInputElement).value.toUpperCase();
  return {
    colour: byId("other-colour", HTMLSelectElement).value as Unit["colour"],
    code: code
      .replace(/[^A-Z\d]/g, "")
      .replace(/^N$/, "NR")
      .replace(/^S$/, "N"),
    isRoyal: byId("other-royal", HTMLInputElement).checked,
    isMirrored: false,
  };
}

export class Palette {
  private readonly tools = new Map<HTMLButtonElement, () => Tool>();
  private readonly mover: HTMLButtonElement;
  private chosen: HTMLButtonElement;

  constructor(
    private readonly board: Board,
    private readonly onChoice: () => void,
    private readonly put: (square: Square, unit: Unit) => void,
  ) {
    const addUnits = (colour: Unit["colour"], codes: string[]): void => {
      for (const unit of codes.map((code) => plain(colour, code)))
        this.add(() => unit, `Place ${nameOf(unit, true)}`, ...faceOf(unit));
    };
    this.chosen = this.mover = this.add(() => "move", "Move units", "Move");
    addUnits("white", Object.keys(kindNames));
    this.add(() => "remove", "Remove units", "Remove");
    addUnits("black", Object.keys(kindNames));
    const fields = box("other-units");
    const unfold = button(
      "",
      () => {
        fields.hidden = !fields.hidden;
        unfold.ariaExpanded = String(!fields.hidden);
      },
      "Fairy…",
    );
    unfold.title = "Fairy, neutral and royal units";
    unfold.ariaExpanded = "false";
    box("palette").append(unfold);
    const other = this.add(otherUnit, "Place the fairy unit", ...faceOf(otherUnit()));
    fields.addEventListener("input", () => {
      other.replaceChildren(...faceOf(otherUnit()));
      this.choose(other);
    });
    for (const colour of ["white", "black", "neutral"] as const) addUnits(colour, [unknownCode]);
    this.mover.ariaPressed = "true";
  }

  get tool(): Tool {
    return this.tools.get(this.chosen)?.() ?? "move";
  }

  private choose(chosen: HTMLButtonElement): void {
    this.chosen = chosen;
    for (const element of this.tools.keys()) element.ariaPressed = String(element === chosen);
    this.onChoice();
  }

  private add(tool: () => Tool, label: string, ...face: (Node | string)[]): HTMLButtonElement {
    const choose = (): void => {
      this.choose(element === this.chosen ? this.mover : element);
    };
    const element = button(typeof tool() === "string" ? "" : "unit", choose, ...face);
    element.title = element.ariaLabel = label;
    element.ariaPressed = "false";
    element.addEventListener("pointerdown", (event) => {
      const unit = tool();
      if (typeof unit !== "string" && event.button === 0) this.drag(unit, event);
    });
    this.tools.set(element, tool);
    box("palette").append(element);
    return element;
  }

  private drag(unit: Unit, start: PointerEvent): void {
    const picture = make("div", "dragged", ...faceOf(unit));
    const listening = new AbortController();
    const follow = ({ type, pointerId, clientX: x, clientY: y }: PointerEvent): void => {
      if (pointerId !== start.pointerId) return;
      if (type === "pointermove") {
        if (Math.hypot(x - start.clientX, y - start.clientY) > leastDrag)
          document.body.append(picture);
        picture.style.translate = `${String(x)}px ${String(y)}px`;
        return;
      }
      const square = type === "pointerup" && picture.isConnected && this.board.squareAt(x, y);
      listening.abort();
      picture.remove();
      if (square) this.put(square, unit);
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"] as const)
      addEventListener(type, follow, listening);
  }
}
