// The shapes of the map, which its legend draws too.

const GROUND = "#1b1f27";
const SIDE_COLOURS = Array.from({ length: COLOURS }, (_, side) => {
  const probe = document.body.appendChild(swatch(side));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
});

const colourOf = (style, side) => style.colour ?? (side < 0 ? "#9aa4b0" : SIDE_COLOURS[side % COLOURS]);

const ARM = 0.18;
const CORNERS = {
  diamond: [[0, -0.5], [0.5, 0], [0, 0.5], [-0.5, 0]],
  triangle: [[0, -0.5], [0.5, 0.45], [-0.5, 0.45]],
  hexagon: [0, 1, 2, 3, 4, 5].map((n) => [Math.sin((n * Math.PI) / 3) / 2, Math.cos((n * Math.PI) / 3) / 2]),
  cross: [1, -1].flatMap((sign) =>
    [[-ARM, -0.5], [ARM, -0.5], [ARM, -ARM], [0.5, -ARM], [0.5, ARM], [ARM, ARM]].map(([x, y]) => [sign * x, sign * y]),
  ),
};

// Fills a shape that is centred on x and y. Squares end on whole pixels, so that neighbours leave no seam.
function fillShape(pen, shape, x, y, width, height) {
  if (shape === "square") {
    const left = Math.round(x - width / 2), top = Math.round(y - height / 2);
    pen.fillRect(left, top, Math.round(x + width / 2) - left || 1, Math.round(y + height / 2) - top || 1);
    return;
  }
  pen.beginPath();
  if (CORNERS[shape]) {
    for (const [dx, dy] of CORNERS[shape]) pen.lineTo(x + dx * width, y + dy * height);
  } else {
    pen.arc(x, y, width / 2, 0, 2 * Math.PI);
    if (shape === "ring") pen.arc(x, y, width / 4, 0, 2 * Math.PI, true);
  }
  pen.fill();
}

// One entry for each style that occurs, in the colour of each side that has it.
function legendOf(replay) {
  const { styles, layers, bodies } = replay.map;
  return styles.flatMap((style, index) => {
    let sides = layers.filter((layer) => layer.style === index).map((layer) => layer.side);
    if (bodies?.styles.table.includes(style.name)) sides = replay.sides.map((_, side) => side);
    const colours = [...new Set(sides.map((side) => colourOf(style, side)))];
    if (!colours.length) return [];
    const canvas = html("canvas", { width: 32 * colours.length, height: 32 });
    const pen = canvas.getContext("2d");
    pen.fillStyle = GROUND;
    pen.fillRect(0, 0, canvas.width, 32);
    colours.forEach((colour, place) => {
      pen.fillStyle = colour;
      fillShape(pen, style.shape, 32 * place + 16, 16, 26, 26);
    });
    return html("span", { title: style.about }, canvas, style.name);
  });
}

// How far along the ray to (dx, dy), from 0 to 1, it first enters one of the boxes. All are relative to its start.
function reach(dx, dy, boxes) {
  let nearest = 1;
  for (const [left, top, right, bottom] of boxes) {
    const enters = Math.max(Math.min(left / dx, right / dx), Math.min(top / dy, bottom / dy));
    const leaves = Math.min(Math.max(left / dx, right / dx), Math.max(top / dy, bottom / dy));
    if (enters > 0 && enters <= leaves && enters < nearest) nearest = enters;
  }
  return nearest;
}
