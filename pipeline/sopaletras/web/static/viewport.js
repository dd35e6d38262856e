// Pan, zoom, tap and box, on an SVG whose units are the page's.
const TAP_SLOP = 8; // screen pixels
const MAX_ZOOM = 30;
const WHEEL_PIXELS = 400; // of scrolling, to zoom by e

export class Viewport {
  boxing = false;
  #pointers = new Map();
  #moved = false;
  #pressedAt = null;

  constructor(svg, { onTap, onBox }) {
    this.svg = svg;
    svg.addEventListener("pointerdown", (event) => {
      svg.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
      this.#moved = this.#pointers.size > 1;
      this.#pressedAt = event;
    });
    svg.addEventListener("pointermove", (event) => {
      if (!this.#pointers.has(event.pointerId)) return;
      this.#moved ||= distance(event, this.#pressedAt) > TAP_SLOP;
      if (!this.#moved) return;
      if (this.boxing) onBox(this.#boxTo(event), false);
      else this.#drag(event);
      this.#pointers.set(event.pointerId, event);
    });
    svg.addEventListener("pointerup", (event) => {
      if (this.#pointers.delete(event.pointerId) && this.boxing && this.#moved) onBox(this.#boxTo(event), true);
    });
    svg.addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener("click", (event) => this.#moved || this.boxing || onTap(this.#onPage(event)));
    svg.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / WHEEL_PIXELS), this.#onPage(event));
    }, { passive: false });
  }

  fit(width = this.width, height = this.height) {
    Object.assign(this, { width, height });
    this.#show(0, 0, width, height);
  }

  zoom(factor, about) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const [atX, atY] = about ?? [x + width / 2, y + height / 2];
    const shrink = Math.min(Math.max(1 / factor, this.width / MAX_ZOOM / width), this.width / width);
    this.#show(atX - (atX - x) * shrink, atY - (atY - y) * shrink, width * shrink, height * shrink);
  }

  reveal([atX, atY]) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    if (atX < x || atX > x + width || atY < y || atY > y + height) this.#show(atX - width / 2, atY - height / 2, width, height);
  }

  #show(x, y, width, height) {
    const within = (value, most) => Math.max(Math.min(value, most), 0);
    this.svg.setAttribute("viewBox", [within(x, this.width - width), within(y, this.height - height), width, height].join(" "));
  }

  #onPage(event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  #boxTo(event) {
    const [[x0, y0], [x1, y1]] = [this.#onPage(this.#pressedAt), this.#onPage(event)];
    return [Math.min(x0, x1), Math.min(y0, y1), Math.abs(x1 - x0), Math.abs(y1 - y0)];
  }

  #drag(event) {
    const before = this.#pointers.get(event.pointerId);
    const other = [...this.#pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
    if (other) return this.zoom(distance(event, other) / (distance(before, other) || 1), this.#onPage(other));
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    if (width >= this.width) return window.scrollBy(0, before.clientY - event.clientY); // nothing to pan: scroll the page
    const [[x0, y0], [x1, y1]] = [this.#onPage(before), this.#onPage(event)];
    this.#show(x + x0 - x1, y + y0 - y1, width, height);
  }
}

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
