// One of the two views: its layers, each drawn anew when what it shows changes.

import { fill, svg } from "./dom.js";
import { Screen } from "./screen.js";
import { store, watch } from "./store.js";

export class View {
  #layers = [];

  /** `projectionOf` picks the view's projection from the store, where it lies under `key`. */
  constructor(element, key, projectionOf) {
    Object.assign(this, { element, key, projectionOf });
    new ResizeObserver(() => this.#layers.forEach((show) => show())).observe(element.parentElement);
  }

  /** Null while the view cannot place anything. */
  get screen() {
    const projection = this.projectionOf(store);
    return projection ? new Screen(projection, this.element.clientWidth, this.element.clientHeight) : null;
  }

  addLayer({ keys, draw }) {
    const group = this.element.appendChild(svg("g", {}));
    const show = () => {
      const { screen } = this;
      fill(group, screen && draw(screen, store));
    };
    this.#layers.push(show);
    watch([this.key, ...keys], show);
  }

  pixelOf(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }
}
