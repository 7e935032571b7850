/** A scrolling list of rows of one height, of which only those in view exist. */

import { fill, make } from "./dom.js";

const SPARE_ROWS = 2;
const TALLEST = 8e6; // pixels; browsers cap an element's height, so past this the scrollbar is scaled

export class Rows {
  #content = make("div", "rows-content");
  #extent = make("div", "rows-extent", this.#content);
  #ruler = make("div", "row ruler", "0".repeat(100));
  element = make("div", "rows", this.#ruler, this.#extent);
  /** How many characters fit across; 0 until it is on the page. */
  columns = 0;
  /** Whether the user has scrolled since a row was last brought into view. */
  isScrolledAway = false;
  #rowHeight = 20;
  #height = 0;
  #count = 0;
  #focus = -1;
  #top = 0; // of the view, in pixels of the whole list
  #scrolledTo = 0;
  #draw;

  /** @param {(first: number, stop: number) => HTMLElement[]} draw */
  constructor(draw, resized = () => this.show(this.#count, this.isScrolledAway ? -1 : this.#focus)) {
    this.#draw = draw;
    this.element.tabIndex = 0;
    this.element.addEventListener("scroll", () => {
      if (Math.abs(this.element.scrollTop - this.#scrolledTo) < 1) return;
      this.isScrolledAway = true;
      this.#top = this.element.scrollTop * this.#scale();
      this.redraw();
    });
    // Measuring only here spares each step a layout.
    new ResizeObserver(() => {
      if (!this.element.clientHeight) return;
      this.#height = this.element.clientHeight;
      this.#rowHeight = this.#ruler.offsetHeight;
      this.columns = Math.floor((100 * this.element.clientWidth) / this.#ruler.offsetWidth);
      resized();
    }).observe(this.element);
  }

  /** @param {number} count @param {number} focus A row to bring into view, if it is not negative. */
  show(count, focus) {
    this.#count = count;
    if (focus >= 0) [this.isScrolledAway, this.#focus] = [false, focus];
    if (!this.#height) return;
    const [y, margin] = [focus * this.#rowHeight, Math.min(this.#rowHeight, this.#height / 4)];
    if (focus >= 0 && (y < this.#top || y + this.#rowHeight + margin > this.#top + this.#height)) {
      this.#top = y - this.#height / 2;
    }
    this.#top = Math.max(0, Math.min(this.#top, count * this.#rowHeight - this.#height));
    this.#extent.style.height = `${Math.min(count * this.#rowHeight, TALLEST)}px`;
    this.redraw();
  }

  redraw() {
    const first = Math.max(0, Math.floor(this.#top / this.#rowHeight) - SPARE_ROWS);
    const stop = Math.min(this.#count, Math.ceil((this.#top + this.#height) / this.#rowHeight) + SPARE_ROWS);
    const scrollTop = this.#top / this.#scale();
    this.#content.style.top = `${scrollTop + first * this.#rowHeight - this.#top}px`;
    fill(this.#content, ...this.#draw(first, stop));
    if (scrollTop !== this.#scrolledTo) this.element.scrollTop = this.#scrolledTo = scrollTop;
  }

  #scale() {
    return Math.max(1, (this.#count * this.#rowHeight - this.#height) / (TALLEST - this.#height));
  }
}
