// The map at a tick. A place is in the game's coordinates, a point in the map's units and a pixel on the canvas.

const SMALLEST_BODY = 9; // In CSS pixels, as are the next two.
const REACH_OF_A_CLICK = 12;
const LABEL_SIZE = 12;
const OFF_GRID = 0.001; // An edge exactly between two pixels would be rounded both ways.
const MOST_ZOOM = 40;

const standing = (pieces, tick) => pieces.filter((piece) => piece.first <= tick && tick < piece.end);

class MapView {
  constructor(canvas, replay) {
    Object.assign(this, replay.map, { canvas, replay, bodies: replay.bodies, pen: canvas.getContext("2d") });
    this.styleNamed = Object.fromEntries(this.styles.map((style) => [style.name, style]));
    this.layers = this.layers.map(({ style, side, pieces }) => ({
      style: this.styles[style],
      side,
      pieces: pieces.map(([first, end, a, b, label, about, size]) => {
        const [x, y] = this.pointOf([a, b]);
        const [width, height] = size ?? [this.styles[style].size, this.styles[style].size];
        return { first, end, a, b, x, y, width, height, label, about };
      }).sort((one, other) => one.y - other.y || one.x - other.x),
    }));
  }

  pointOf([a, b]) {
    const [[, first], [, second]] = this.axes;
    return [0, 1].map((axis) => this.origin[axis] + a * first[axis] + b * second[axis]);
  }

  // The place of the cell, tile or pixel whose centre is nearest.
  placeOf([x, y]) {
    const [[, [ax, ay]], [, [bx, by]]] = this.axes;
    const [dx, dy, scale] = [x - this.origin[0], y - this.origin[1], ax * by - ay * bx];
    const [a, b] = [Math.floor((dx * by - dy * bx) / scale), Math.floor((dy * ax - dx * ay) / scale)];
    const gap = (place) => Math.hypot(this.pointOf(place)[0] - x, this.pointOf(place)[1] - y);
    return [[a, b], [a + 1, b], [a, b + 1], [a + 1, b + 1]].reduce((best, each) => (gap(each) < gap(best) ? each : best));
  }

  describe(place) {
    return this.axes.map(([name], axis) => `${name} ${rounded(place[axis])}`).join(", ");
  }

  pixelOf([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  pointUnder({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    const [x, y] = [(clientX - box.left) * this.density, (clientY - box.top) * this.density];
    return [(x - this.left) / this.scale, (y - this.top) / this.scale];
  }

  bodiesAt(tick) {
    return (this.bodies ? this.replay.seats : []).flatMap((seat) => {
      const style = this.styleNamed[this.bodies.styles(tick, seat)];
      const heading = this.bodies.headings ? (this.bodies.headings(tick, seat) * Math.PI) / 180 : null;
      return style ? { seat, style, heading, point: this.pointOf(this.bodies.places(tick, seat)) } : [];
    });
  }

  // The seat that a click at this point means, or null.
  seatAt(tick, [x, y]) {
    const gap = (body) => Math.hypot(body.point[0] - x, body.point[1] - y);
    const [nearest] = this.bodiesAt(tick).sort((a, b) => gap(a) - gap(b));
    const slack = (REACH_OF_A_CLICK * this.density) / this.scale;
    return nearest && gap(nearest) <= Math.max(nearest.style.size / 2, slack) ? nearest.seat : null;
  }

  // From the top down. A piece that is drawn a little larger than its cell still belongs to that cell alone.
  piecesAt(tick, place) {
    const [x, y] = this.pointOf(place);
    const covers = (piece) =>
      (piece.a === place[0] && piece.b === place[1]) ||
      (Math.abs(piece.x - x) < piece.width / 2 && Math.abs(piece.y - y) < piece.height / 2 && piece.width >= 2);
    return this.layers
      .flatMap(({ style, side, pieces }) => standing(pieces, tick).filter(covers).map((piece) => ({ ...piece, style, side })))
      .reverse();
  }

  // The point in the middle of the canvas.
  centreOf({ tick, seat, follow, centre }) {
    if (follow && seat !== null && this.bodies) return this.pointOf(this.bodies.places(tick, seat));
    return this.size.map((length, axis) => clamp(centre?.[axis] ?? length / 2, 0, length));
  }

  draw(view) {
    const { canvas, pen } = this;
    this.density = devicePixelRatio;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * this.density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.scale = view.zoom * Math.min(width / this.size[0], height / this.size[1]);
    const [x, y] = this.centreOf(view);
    [this.left, this.top] = [width / 2 - x * this.scale + OFF_GRID, height / 2 - y * this.scale + OFF_GRID];
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = GROUND;
    pen.fillRect(this.left, this.top, this.size[0] * this.scale, this.size[1] * this.scale);

    this.labels = [];
    const bodies = this.bodiesAt(view.tick);
    const boxes = this.drawPieces(view.tick);
    for (const body of bodies) this.drawSight(body, boxes, body.seat === view.seat);
    for (const seat of view.seat === null ? this.replay.seats : [view.seat]) this.drawNotes(view, seat, bodies);
    for (const body of bodies) this.drawBody(body, body.seat === view.seat);
    if (view.at) this.drawRing(this.pointOf(view.at), Math.max(0.75 * this.scale, 8 * this.density), "#fff");
    this.drawLabels();
  }

  // Returns the boxes of those that block sight.
  drawPieces(tick) {
    const { pen, scale, canvas } = this;
    const boxes = [];
    for (const { style, side, pieces } of this.layers) {
      pen.fillStyle = colourOf(style, side);
      let run = null; // Squares that touch in a row are filled as one.
      const fill = () => run && fillShape(pen, style.shape, (run.left + run.right) / 2, run.down, run.right - run.left, run.high);
      for (const { x, y, width, height, label } of standing(pieces, tick)) {
        if (style.opaque) boxes.push([x - width / 2, y - height / 2, x + width / 2, y + height / 2]);
        const across = this.left + x * scale, down = this.top + y * scale, wide = width * scale, high = height * scale;
        if (across < -wide || down < -high || across > canvas.width + wide || down > canvas.height + high) continue;
        const touches = run?.down === down && run.high === high && Math.abs(run.right - across + wide / 2) < OFF_GRID;
        if (!(touches && style.shape === "square")) {
          fill();
          run = { left: across - wide / 2, down, high };
        }
        run.right = across + wide / 2;
        if (label && wide >= 0.5 * label.length * LABEL_SIZE * this.density) this.labels.push([label, across, down]);
      }
      fill();
    }
    return boxes;
  }

  drawSight({ style, point: [x, y], heading }, boxes, chosen) {
    if (!style.sight.length || !(chosen || style.shines)) return;
    const { pen } = this;
    const [cos, sin] = [Math.cos(heading ?? 0), Math.sin(heading ?? 0)];
    const around = boxes.map(([left, top, right, bottom]) => [left - x, top - y, right - x, bottom - y]);
    pen.beginPath();
    for (const [ahead, aside] of style.sight) {
      const [dx, dy] = [ahead * cos - aside * sin, ahead * sin + aside * cos];
      const share = reach(dx, dy, around);
      pen.lineTo(...this.pixelOf([x + dx * share, y + dy * share]));
    }
    pen.closePath();
    Object.assign(pen, { fillStyle: style.shines ? "#fff3b044" : "#ffffff1c", strokeStyle: "#fff9", lineWidth: 1 });
    pen.fill();
    if (chosen) pen.stroke();
  }

  // A place gets a ring and a dashed line from its seat, and a route a line. A seat that is not chosen has no labels.
  drawNotes(view, seat, bodies) {
    const { pen, density } = this;
    const { tick, notes } = this.replay.notes(view.tick, seat);
    if (seat !== view.seat && view.tick - tick >= this.replay.stepTicks) return;
    const colour = seat === view.seat ? "#fff" : SIDE_COLOURS[this.replay.sideOf[seat] % COLOURS];
    const start = bodies.find((body) => body.seat === seat)?.point;
    for (const [name, value] of notes.flatMap((note) => note.values)) {
      const isRoute = Array.isArray(value) && value.length > 0 && value.every(isPlace);
      if (!isRoute && !isPlace(value)) continue;
      const points = (isRoute ? value : [value]).map((place) => this.pointOf(place));
      Object.assign(pen, { strokeStyle: colour, lineWidth: (isRoute ? 2 : 1) * density, lineJoin: "round" });
      pen.setLineDash(isRoute ? [] : [4 * density, 3 * density]);
      pen.beginPath();
      for (const point of isRoute || !start ? points : [start, ...points]) pen.lineTo(...this.pixelOf(point));
      pen.stroke();
      pen.setLineDash([]);
      const radius = Math.max(0.5 * this.scale, 4 * density);
      this.drawRing(points.at(-1), radius, colour);
      const [x, y] = this.pixelOf(points.at(-1));
      if (seat === view.seat) this.labels.push([name, x, y + radius + 8 * density]);
    }
  }

  drawBody({ seat, style, point, heading }, chosen) {
    const { pen, density } = this;
    const [x, y] = this.pixelOf(point);
    const size = Math.max(style.size * this.scale, SMALLEST_BODY * density);
    pen.fillStyle = "#fff";
    fillShape(pen, style.shape, x, y, size + 2 * density, size + 2 * density);
    if (heading !== null) {
      const [dx, dy] = [Math.cos(heading), Math.sin(heading)];
      fillShape(pen, "circle", x + 0.55 * size * dx, y + 0.55 * size * dy, size / 3, size / 3);
    }
    pen.fillStyle = colourOf(style, this.replay.sideOf[seat]);
    fillShape(pen, style.shape, x, y, size, size);
    if (chosen) this.drawRing(point, size / 2 + 5 * density, "#fff");
    this.labels.splice(chosen ? 0 : 1, 0, [String(seat), x, y - size / 2 - (chosen ? 13 : 8) * density]);
  }

  drawRing(point, radius, colour) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: 1.5 * this.density });
    this.pen.beginPath();
    this.pen.arc(...this.pixelOf(point), radius, 0, 2 * Math.PI);
    this.pen.stroke();
  }

  // One that would come near an earlier one is left out: 8 beside 6 must not read as 86.
  drawLabels() {
    const { pen } = this;
    const size = LABEL_SIZE * this.density;
    Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#000c", lineWidth: 3 * this.density, lineJoin: "round" });
    const written = [];
    for (const [text, x, y] of this.labels) {
      const half = (pen.measureText(text).width + size / 2) / 2;
      if (written.some(([across, down, other]) => Math.abs(across - x) < half + other && Math.abs(down - y) < size)) continue;
      written.push([x, y, half]);
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    }
  }
}
