// Line charts, drawn at the size at which they are shown. The legend has the values under the pointer or the cursor.

const MARGIN = { left: 50, right: 22, top: 8, bottom: 20 };
const STRIPE = 7;

// Round numbers that cover 0 and the values, about `count` steps apart.
function axisTicks(values, count) {
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = values.reduce((a, b) => Math.max(a, b), 0);
  const rough = (high - low || 1) / Math.max(count, 2);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

class Chart {
  static made = 0;
  cursor = null;
  pointed = null;
  inView = true; // Out of view, its cursor and legend wait.
  onPick = () => {};

  constructor(figure, data) {
    Object.assign(this, { data, id: Chart.made++, plot: figure.querySelector("svg") });
    this.legend = figure.querySelector(".legend");
    this.plot.addEventListener("pointermove", (event) => this.point(this.stepAt(event)));
    this.plot.addEventListener("pointerleave", () => this.point(null));
    this.plot.addEventListener("click", (event) => this.onPick(this.stepAt(event)));
    this.draw();
    new ResizeObserver(() => this.draw()).observe(this.plot);
    new IntersectionObserver((entries) => {
      this.inView = entries.at(-1).isIntersecting;
      this.moveCursor(this.cursor);
    }).observe(figure);
  }

  stepAt(event) {
    const x = event.clientX - this.plot.getBoundingClientRect().left;
    return Math.round(this.end * clamp((x - MARGIN.left) / this.span, 0, 1));
  }

  x(step) {
    return MARGIN.left + (this.span * step) / this.end;
  }

  draw() {
    const { width, height } = this.plot.getBoundingClientRect();
    const { steps, series } = this.data;
    const bottom = height - MARGIN.bottom;
    this.end = steps.at(-1) || 1;
    this.span = Math.max(width - MARGIN.left - MARGIN.right, 1);
    const lowest = series.flat().reduce((a, b) => Math.min(a, b), 0);
    const levels = axisTicks(series.flat(), height / 40).filter((level) => level >= lowest);
    const y = (value) => bottom - ((bottom - MARGIN.top) * (value - lowest)) / (levels.at(-1) - lowest);
    const grid = levels.flatMap((level) => [
      svg("line", { x1: this.x(0), x2: this.x(this.end), y1: y(level), y2: y(level) }),
      svg("text", { x: MARGIN.left - 6, y: y(level) + 4, "text-anchor": "end" }, rounded(level)),
    ]);
    const labels = axisTicks([this.end], width / 90)
      .filter((step) => step <= this.end)
      .map((step) => svg("text", { x: this.x(step), y: height - 4, "text-anchor": "middle" }, rounded(step)));
    const line = (values, index, attributes) => {
      const points = values.map((value, at) => (value === null ? "" : `${this.x(steps[at])},${y(value)}`));
      return svg("polyline", { class: `s${index % COLOURS}`, points: points.join(" "), ...attributes });
    };
    // Each line is drawn again in stripes of its own, so that equal lines take turns on top.
    const striped = series.slice(0, -1).flatMap((values, index) => {
      let d = "";
      for (let x = index * STRIPE; x < width; x += series.length * STRIPE) d += `M${x} 0h${STRIPE}V${height}H${x}z`;
      const id = `stripes-${this.id}-${index}`;
      return [svg("clipPath", { id }, svg("path", { d })), line(values, index, { "clip-path": `url(#${id})` })];
    });
    this.marks = ["pointer", "cursor"].map((name) => svg("line", { class: name, y1: 0, y2: bottom }));
    const lines = series.map((values, index) => line(values, index, {}));
    this.plot.replaceChildren(...grid, ...labels, ...lines, ...striped, ...this.marks);
    this.point(this.pointed);
  }

  point(step) {
    this.pointed = step;
    this.moveCursor(this.cursor);
  }

  moveCursor(step) {
    this.cursor = step;
    if (!this.inView) return;
    [this.pointed, this.cursor].forEach((at, index) => {
      const x = at === null ? -1 : this.x(Math.min(at, this.end));
      filled(this.marks[index], { x1: x, x2: x }, []);
    });
    const { steps, series, names, unit } = this.data;
    const sample = Math.max(lastAtMost(steps, this.pointed ?? this.cursor ?? this.end), 0);
    const entries = names.map((name, index) => {
      const value = series[index][sample] ?? null;
      return html("span", {}, swatch(index), `${name}: `, html("b", {}, value === null ? "-" : rounded(value)));
    });
    this.legend.replaceChildren(html("span", {}, `${unit} ${rounded(steps[sample] ?? 0)}`), ...entries);
  }
}

const charts = Array.from(
  document.querySelectorAll("[data-chart]"),
  (figure) => new Chart(figure, JSON.parse(figure.dataset.chart)),
);
