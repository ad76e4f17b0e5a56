// The settings of a test.
import { box, byId } from "../dom.ts";
import type { Preferences } from "../solving/run.ts";
import type { Collection } from "../storage/collection.ts";

export class PreferenceFields {
  private readonly workers = byId("workers", HTMLSelectElement);
  private readonly memory = byId("memory", HTMLSelectElement);
  private readonly levels = byId("levels", HTMLSelectElement);
  private readonly stopAtCook = byId("stop-at-cook", HTMLInputElement);

  constructor(collection: Collection) {
    const cores = navigator.hardwareConcurrency || 1;
    for (let count = 1; count <= cores; count++)
      this.workers.append(
        new Option(String(count), undefined, false, count === Math.min(cores, 8)),
      );
    this.workers.disabled = !crossOriginIsolated;
    box("one-thread").hidden = crossOriginIsolated;
    const saved = collection.preferences;
    for (const name of ["workers", "memory", "levels"] as const) {
      const option = [...this[name].options].find(({ value }) => value === String(saved[name]));
      if (option) option.selected = true;
    }
    this.stopAtCook.checked = saved.stopAtCook === true;
    for (const field of [this.workers, this.memory, this.levels, this.stopAtCook])
      field.addEventListener("change", () => {
        collection.preferences = this.read();
      });
  }

  read(): Preferences {
    return {
      workers: Number(this.workers.value),
      memory: Number(this.memory.value),
      levels: Number(this.levels.value),
      stopAtCook: this.stopAtCook.checked,
    };
  }
}
