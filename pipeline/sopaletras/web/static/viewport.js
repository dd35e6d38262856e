// Pan, zoom, tap and drag, on an SVG that holds the page upright. Points that go in or out are in the page's units.
const TAP_SLOP = 8; // screen pixels
const DOUBLE_TAP_MS = 280;
const DOUBLE_TAP_ZOOM = 2.5;
const MAX_ZOOM = 12; // past the fitted view
const WHEEL_PIXELS = 400; // of scrolling, to zoom by e

/** @param {MouseEvent} a @param {MouseEvent} b */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Viewport {
  /** Where one finger has dragged over the page, unless it pans. @type {Point[] | null} */
  #trail = null;
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  /** @type {PointerEvent | undefined} */
  #press;
  #moved = false;
  #tap = 0;
  #turn = new DOMMatrix();
  #fitted = [0, 0, 1, 1];
  #whole = [0, 0, 1, 1];

  /**
   * @param {SVGSVGElement} svg @param {SVGElement} page the group that holds the picture
   * @param {{onTap: (point: Point) => void, canDrag: (from: Point) => boolean, onDrag: (trail: Point[], finished: boolean) => void, onMove: () => void}} listeners
   */
  constructor(svg, page, { onTap, canDrag, onDrag, onMove }) {
    this.onMove = onMove;
    this.svg = svg;
    this.page = page;
    svg.onpointerdown = (event) => {
      svg.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
      this.#moved = this.#pointers.size > 1;
      this.#press = this.#moved ? undefined : event;
      this.#trail = !this.#moved && !event.button && canDrag(this.#onPage(event)) ? [this.#onPage(event)] : null;
    };
    svg.onpointermove = (event) => {
      if (!this.#pointers.has(event.pointerId)) return;
      this.#moved ||= apart(event, this.#press ?? event) > TAP_SLOP;
      if (!this.#moved) return;
      if (this.#trail) onDrag((this.#trail = [...this.#trail, this.#onPage(event)]), false);
      else this.#pan(event);
      this.#pointers.set(event.pointerId, event);
    };
    svg.onpointerup = (event) => {
      if (!this.#pointers.delete(event.pointerId)) return;
      if (!this.#moved) this.#tapped(this.#onPage(event), onTap);
      else if (this.#trail) onDrag([...this.#trail, this.#onPage(event)], true);
    };
    svg.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(Math.exp(-event.deltaY / WHEEL_PIXELS), this.#onPage(event));
      },
      { passive: false },
    );
  }

  /** @param {number[]} size of the page @param {number} turn in degrees @param {Point[]} points to fit, with `room` round them @param {number} room @param {number[]} [box] to show, in place of that fit */
  open([width, height], turn, points, room, box) {
    this.#turn = new DOMMatrix().rotate(turn);
    this.page.setAttribute("transform", `rotate(${turn})`);
    this.#whole = this.#round(
      [
        [0, 0],
        [width, height],
      ],
      0,
    );
    this.#fitted = points.length ? this.#round(points, room) : this.#whole;
    this.svg.setAttribute("viewBox", (box ?? this.#fitted).join(" "));
  }

  get box() {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    return [x, y, width, height];
  }

  fit() {
    this.#show(this.#fitted);
  }

  showWhole() {
    this.#show(this.#whole);
  }

  /** @param {number} factor @param {Point | null} [about] */
  zoom(factor, about) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const [atX, atY] = about ? this.#round([about], 0) : [x + width / 2, y + height / 2];
    const widest = Math.max(this.#whole[2] / width, this.#whole[3] / height, 1);
    const shrink = Math.min(Math.max(1 / factor, this.#fitted[2] / MAX_ZOOM / width), widest);
    this.#show([atX - (atX - x) * shrink, atY - (atY - y) * shrink, width * shrink, height * shrink]);
  }

  /** Move as little as brings all these into view, and zoom out if need be. @param {Point[]} points @param {number} room */
  reveal(points, room) {
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    // The element shows more than its box, along one axis.
    const scale = this.svg.getScreenCTM()?.a ?? 1;
    const seen = [this.svg.clientWidth / scale, this.svg.clientHeight / scale];
    const wanted = this.#round(points, room / 2);
    const growth = Math.max(wanted[2] / seen[0], wanted[3] / seen[1], 1);
    const [middleX, middleY] = [x + width / 2, y + height / 2].map((middle, axis) => {
      const reach = (seen[axis] * growth) / 2;
      return Math.min(Math.max(middle, wanted[axis] + wanted[axis + 2] - reach), wanted[axis] + reach);
    });
    this.#show([middleX - (width * growth) / 2, middleY - (height * growth) / 2, width * growth, height * growth]);
  }

  /** A tap waits a moment, in case it is the first of two. @param {Point} point @param {(point: Point) => void} onTap */
  #tapped(point, onTap) {
    clearTimeout(this.#tap);
    if (this.#tap) {
      this.#tap = 0;
      return this.svg.viewBox.baseVal.width < 0.9 * this.#fitted[2] ? this.fit() : this.zoom(DOUBLE_TAP_ZOOM, point);
    }
    this.#tap = setTimeout(() => {
      this.#tap = 0;
      onTap(point);
    }, DOUBLE_TAP_MS);
  }

  /** The upright box round some points. @param {Point[]} points @param {number} room */
  #round(points, room) {
    const turned = points.map(([x, y]) => this.#turn.transformPoint({ x, y }));
    const xs = turned.map(({ x }) => x);
    const ys = turned.map(({ y }) => y);
    const left = Math.min(...xs) - room;
    const top = Math.min(...ys) - room;
    return [left, top, Math.max(...xs) + room - left, Math.max(...ys) + room - top];
  }

  /** Its middle stays on the page. @param {number[]} box */
  #show([x, y, width, height]) {
    const [left, top, across, down] = this.#whole;
    const corner = [
      Math.min(Math.max(x, left - width / 2), left + across - width / 2),
      Math.min(Math.max(y, top - height / 2), top + down - height / 2),
    ];
    this.svg.setAttribute("viewBox", [...corner, width, height].join(" "));
    this.onMove();
  }

  /** @param {MouseEvent} event @returns {Point} */
  #onPage(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY)
      .matrixTransform(this.svg.getScreenCTM()?.inverse())
      .matrixTransform(this.#turn.inverse());
    return [x, y];
  }

  /** @param {PointerEvent} event */
  #pan(event) {
    const before = this.#pointers.get(event.pointerId) ?? event;
    const other = [...this.#pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
    if (other) this.zoom(apart(event, other) / (apart(before, other) || 1), this.#onPage(other));
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    const scale = (this.svg.getScreenCTM()?.a ?? 1) * this.#pointers.size;
    this.#show([
      x + (before.clientX - event.clientX) / scale,
      y + (before.clientY - event.clientY) / scale,
      width,
      height,
    ]);
  }
}
