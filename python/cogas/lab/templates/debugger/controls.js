// What is in view, the controls that change it, and its link. They work while the replay is still being unpacked.

const LAST_TICK = Number(byId("time").max);
const ZOOM_STEP = 1.6;
const view = {}; // tick; seat or `at`, a place; zoom; centre, a point; follow.
let replay, map, eventList;
let playing = null;

const curve = byId("curve") && new Chart(byId("curve"), charts[0].data);
const everyChart = curve ? [curve, ...charts] : [];

function render() {
  byId("time").value = view.tick;
  byId("tick").value = view.tick;
  for (const chart of everyChart) chart.moveCursor(view.tick);
  if (!replay) return;
  if (!replay.seats.includes(view.seat)) view.seat = null;
  byId("follow").setAttribute("aria-pressed", view.follow);
  byId("follow").hidden = view.seat === null || !replay.bodies;
  byId("map").classList.toggle("zoomed", view.zoom > 1);
  map?.draw(view);
  byId("caption").value = inspect(replay, map, view, choose);
  eventList.update(view);
}

function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const numbers = (name, count) => {
    const values = link.get(name)?.split(",").map(Number);
    return values?.length === count && values.every(Number.isFinite) ? values : null;
  };
  const [[tick], [seat], [zoom]] = [numbers("tick", 1) ?? [0], numbers("seat", 1) ?? [null], numbers("zoom", 1) ?? [1]];
  change({ tick, seat, zoom, at: numbers("at", 2), centre: numbers("centre", 2), follow: link.has("follow") });
}

// `how` is "pushState" for a jump, which Back undoes.
function writeLink(how = "replaceState") {
  const { tick, seat, at, zoom, centre, follow } = view;
  const brief = (value) => value && [value].flat().map((each) => Number(each.toFixed(2))).join();
  const parts = { tick, seat, at: brief(at), zoom: zoom > 1 ? brief(zoom) : null, centre: brief(centre), follow: follow ? 1 : null };
  const hash = `#${Object.entries(parts).flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`)).join("&")}`;
  if (hash !== location.hash) history[how](null, "", hash);
}

function change(changes) {
  Object.assign(view, changes);
  view.tick = clamp(Math.round(view.tick), 0, LAST_TICK);
  view.zoom = clamp(view.zoom, 1, MOST_ZOOM);
  render();
}

// Browsers limit how often a page may change its address, so whatever repeats quickly calls `change` until it ends.
function go(changes, how = "pushState") {
  change(changes);
  writeLink(how);
}

function seek(tick, how) {
  pause();
  go({ tick }, how);
}

const step = (ticks) => seek(view.tick + ticks, "replaceState");
const stay = () => ({ follow: false, centre: view.zoom > 1 ? map.centreOf(view) : null });

function choose({ seat = null, at = null }) {
  go({ seat, at, ...(seat === null && map ? stay() : {}) }, "replaceState");
}

function jump({ tick, seats, place }) {
  pause();
  const seat = byId("own").checked && view.seat !== null ? view.seat : (seats[0] ?? null);
  go({ tick, seat, at: place, centre: place && map && view.zoom > 1 ? map.pointOf(place) : view.centre });
}

function play() {
  if (view.tick === LAST_TICK) change({ tick: 0 });
  let [then, owed] = [null, 0];
  const frame = (now) => {
    owed += ((now - (then ?? now)) / 1000) * byId("speed").value;
    then = now;
    if (owed >= 1) change({ tick: view.tick + Math.floor(owed) });
    owed %= 1;
    playing = requestAnimationFrame(frame);
    if (view.tick === LAST_TICK) pause();
  };
  playing = requestAnimationFrame(frame);
  byId("play").textContent = "Pause";
}

function pause(keepLink = false) {
  if (playing === null) return;
  cancelAnimationFrame(playing);
  playing = null;
  byId("play").textContent = "Play";
  if (!keepLink) writeLink();
}

const togglePlay = () => (playing === null ? play() : pause());
const fit = () => go({ zoom: 1, centre: null, follow: false }, "replaceState");
const toggleFollow = () => map && go(view.follow ? stay() : { follow: true, zoom: Math.max(view.zoom, 4) }, "replaceState");

// `fixed` is the point that stays where it is: by default the chosen seat or place, or the middle.
function zoomBy(factor, fixed) {
  if (!map) return;
  const zoom = clamp(view.zoom * factor, 1, MOST_ZOOM);
  const middle = map.centreOf(view);
  const chosen = view.at ? map.pointOf(view.at) : map.centreOf({ ...view, follow: true });
  const centre = fixed ? middle.map((at, axis) => fixed[axis] + ((at - fixed[axis]) * view.zoom) / zoom) : chosen;
  change({ zoom, centre: zoom > 1 ? centre : null });
}

function listenToMap(canvas) {
  const pointers = new Map();
  let dragged = 0;
  let settling;
  const spread = () => {
    const [a, b] = pointers.values();
    return Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
  };
  canvas.addEventListener("pointerdown", (event) => {
    if (!pointers.size) dragged = 0;
    pointers.set(event.pointerId, event);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const apart = pointers.size === 2 && spread();
    pointers.set(event.pointerId, event);
    dragged += Math.hypot(event.clientX - before.clientX, event.clientY - before.clientY);
    if (apart) return zoomBy(spread() / apart, map.centreOf(view));
    if (dragged <= 5 || view.zoom === 1) return;
    const [from, to] = [map.pointUnder(before), map.pointUnder(event)];
    change({ follow: false, centre: map.centreOf(view).map((at, axis) => at + from[axis] - to[axis]) });
  });
  for (const name of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(name, (event) => pointers.delete(event.pointerId) && writeLink());
  }
  canvas.addEventListener("click", (event) => {
    if (dragged > 5) return;
    const point = map.pointUnder(event);
    const seat = map.seatAt(view.tick, point);
    const onMap = point.every((at, axis) => at >= 0 && at < map.size[axis]);
    choose(seat === null ? { at: onMap ? map.placeOf(point) : null } : { seat });
  });
  const wheel = (event) => {
    if (event.deltaY > 0 && view.zoom === 1) return; // The page scrolls.
    event.preventDefault();
    zoomBy(Math.exp(-clamp(event.deltaY, -100, 100) / 300), map.pointUnder(event));
    clearTimeout(settling);
    settling = setTimeout(writeLink, 200);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
  new ResizeObserver(render).observe(canvas);
}

function zoomStep(factor) {
  zoomBy(factor);
  writeLink();
}

const BUTTONS = {
  back: () => step(-1),
  forward: () => step(1),
  play: togglePlay,
  "zoom-in": () => zoomStep(ZOOM_STEP),
  "zoom-out": () => zoomStep(1 / ZOOM_STEP),
  fit,
  follow: toggleFollow,
  "to-verdict": (event) => {
    event.preventDefault(); // The link holds the moment.
    byId("verdict").scrollIntoView();
  },
};

const stepByKey = (ticks) => (event) => {
  pause();
  change({ tick: view.tick + ticks * (event.shiftKey ? 10 : 1) });
  if (!event.repeat) writeLink();
};
const KEYS = {
  ArrowLeft: stepByKey(-1),
  ArrowRight: stepByKey(1),
  Home: () => seek(0),
  End: () => seek(LAST_TICK),
  " ": togglePlay,
  "+": BUTTONS["zoom-in"],
  "=": BUTTONS["zoom-in"],
  "-": BUTTONS["zoom-out"],
  0: fit,
  f: toggleFollow,
  F: toggleFollow,
  Escape: () => choose({}),
};

for (const [id, click] of Object.entries(BUTTONS)) byId(id).addEventListener("click", click);
addEventListener("keydown", (event) => {
  const { key, target } = event;
  const taken = target.id === "tick" || (key === " " && target.matches("button, select, [type=checkbox]"));
  if (!KEYS[key] || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[key](event);
});
addEventListener("keyup", (event) => event.key.startsWith("Arrow") && !event.altKey && !event.metaKey && writeLink());
addEventListener("popstate", () => {
  pause(true);
  readLink();
});
byId("time").addEventListener("input", ({ target }) => {
  const tick = target.valueAsNumber;
  pause();
  change({ tick });
});
byId("time").addEventListener("change", () => writeLink("pushState"));
byId("tick").addEventListener("focus", () => pause());
byId("tick").addEventListener("change", ({ target }) => target.value && seek(target.valueAsNumber));
byId("tick").addEventListener("keydown", ({ key, target }) => key === "Enter" && target.blur());
for (const id of ["kind", "own"]) byId(id).addEventListener("change", render);
for (const chart of everyChart) chart.onPick = seek;
byId("curves")?.addEventListener("change", ({ target }) => {
  curve.data = charts[target.selectedIndex].data;
  curve.draw();
});

readLink();
const ready = readReplay().then((unpacked) => {
  replay = unpacked;
  map = replay.map && new MapView(byId("map"), replay);
  eventList = new EventList(replay, map, jump);
  if (map) {
    byId("legend").append(...legendOf(replay));
    listenToMap(byId("map"));
  } else {
    byId("stage").append(html("output", { id: "no-map" }, "This replay holds no map."));
  }
  render();
});
