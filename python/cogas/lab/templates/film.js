const film = JSON.parse(document.getElementById("film").textContent);
const [canvas, slider, button, caption] = ["map", "time", "play", "step"].map((id) => document.getElementById(id));
const pen = canvas.getContext("2d");
const scale = Math.ceil(1600 / Math.max(film.width, film.height));
canvas.width = film.width * scale;
canvas.height = film.height * scale;

// Traces a shape, and returns its centre.
function trace(kind, points) {
  pen.beginPath();
  if (kind === "r") {
    pen.rect(...points);
    return [points[0] + points[2] / 2, points[1] + points[3] / 2];
  }
  if (kind === "c") {
    pen.arc(...points, 0, 2 * Math.PI);
    return points;
  }
  const centre = [0, 0];
  points.forEach((value, index) => {
    centre[index % 2] += (2 * value) / points.length;
    if (index % 2) pen.lineTo(points[index - 1], value);
  });
  return centre;
}

function draw() {
  const shot = slider.valueAsNumber;
  const labels = [];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const layer of film.layers) {
    pen.fillStyle = layer.colour;
    for (const shape of layer.shapes) {
      if (shot < shape[0] || shot >= shape[1]) continue;
      const [x, y] = trace(shape[2], shape.slice(4).map((value) => value * scale));
      pen.fill();
      if (shape[3]) labels.push([shape[3], x, y]);
    }
  }
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: "#111", strokeStyle: "#fff" });
  Object.assign(pen, { font: `bold ${canvas.width / 85}px sans-serif`, lineWidth: 3, lineJoin: "round" });
  for (const label of labels) {
    pen.strokeText(...label);
    pen.fillText(...label);
  }
  caption.textContent = `step ${film.steps[shot]}`;
}

let timer = null;

function advance() {
  slider.stepUp();
  draw();
  if (slider.value === slider.max) toggle();
}

function toggle() {
  if (!timer && slider.value === slider.max) slider.value = 0;
  timer = timer ? clearInterval(timer) : setInterval(advance, 80);
  button.textContent = timer ? "Pause" : "Play";
}

slider.addEventListener("input", draw);
button.addEventListener("click", toggle);
draw();
