// The replay's states, actions, events, notes and map, unpacked from the page.

async function unpack(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

// A function from a tick and a seat to its value, which is null past the last row.
async function unpackColumn({ type, rows, width, table, cells }) {
  const values = new window[type](await unpack(cells));
  return (tick, seat) => {
    const index = seat * rows + tick;
    if (tick >= rows) return null;
    if (width) return Array.from(values.subarray(index * width, (index + 1) * width));
    return table ? table[values[index]] : values[index];
  };
}

async function unpackColumns(columns) {
  const unpacked = Object.entries(columns).map(async ([name, each]) => [name, each && (await unpackColumn(each))]);
  return Object.fromEntries(await Promise.all(unpacked));
}

// The latest of a seat's notes, with the last tick on which it made them. Its lines are `FIRST END NOTES`, in order.
// They may be millions, so they are searched as they are.
function notesAt(lines, tick) {
  let [low, high, found] = [0, lines.length, null];
  while (low < high) {
    const middle = (low + high) >> 1;
    const [start, end] = [middle && lines.lastIndexOf("\n", middle - 1) + 1, lines.indexOf("\n", middle)];
    const line = lines.slice(start, end);
    if (Number.parseInt(line) <= tick) [found, low] = [line, end + 1];
    else high = start;
  }
  if (!found) return { tick, notes: [] };
  const [, end, json] = found.match(/ (\S+) (.*)/s);
  return { tick: Math.min(tick, end - 1), notes: parseNotes(json) };
}

function parseNotes(json) {
  try {
    return JSON.parse(json).map(({ label, values }) => ({ label: String(label), values: Object.entries(values) }));
  } catch {
    return [{ label: "These notes are damaged.", values: [] }];
  }
}

const unpackText = async (base64) => new TextDecoder().decode(await unpack(base64));

async function readReplay() {
  const data = JSON.parse(await unpackText(byId("data").textContent));
  const sideOf = [];
  data.sides.forEach((seats, side) => seats.forEach((seat) => (sideOf[seat] = side)));
  const [notes, states, actions, bodies] = await Promise.all([
    Promise.all(data.notes.map(unpackText)),
    unpackColumns(data.states),
    unpackColumns({ action: data.actions, failed: data.failed }),
    data.map?.bodies && unpackColumns(data.map.bodies),
  ]);
  return {
    ...data,
    ...actions,
    states,
    bodies,
    sideOf,
    seats: data.players.map((_, seat) => seat),
    events: data.events.map(([tick, kind, text, seats, place]) => ({ tick, kind, text, seats, place })),
    notes: (tick, seat) => notesAt(notes[seat], tick),
  };
}

const isPlace = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);

// A JSON value for people.
function inWords(value, nested = false) {
  if (typeof value === "number") return rounded(value);
  if (value === null || typeof value !== "object") return String(value ?? "none");
  if (isPlace(value)) return `(${value.map(rounded).join(", ")})`;
  const isList = Array.isArray(value);
  const parts = Object.entries(value).map(([key, each]) => (isList || key === "type" ? "" : `${key}: `) + inWords(each, true));
  if (nested) return isList ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
  return parts.join(", ") || "none";
}
