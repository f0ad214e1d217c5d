// What the chosen seat or place is at this tick; with neither, what every seat does.

const facts = (id, entries) =>
  html("dl", { id }, entries.flatMap(([name, ...value]) => [html("dt", {}, name), html("dd", {}, ...value)]));

const FEW_SEATS = 6; // Up to so many, the list has room for each one's whole action.

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

// Each item of an action's lists is a part, and so is whatever else stands beside them.
function partsOf(action) {
  if (!isRecord(action)) return [inWords(action)];
  const [beside, parts] = [[], []];
  for (const [name, value] of Object.entries(action)) {
    if (isRecord(value)) parts.push(...partsOf(value));
    else if (!Array.isArray(value) || !value.every(isRecord)) beside.push([name, value]);
    else parts.push(...value.map((item) => ("type" in item ? "" : `${name}: `) + inWords(item)));
  }
  return beside.some(([name]) => name !== "kind") ? [inWords(Object.fromEntries(beside)), ...parts] : parts;
}

// With a count for a part that is repeated.
function actionInWords(action, separator) {
  const runs = [];
  for (const part of partsOf(action)) {
    if (runs.at(-1)?.part === part) runs.at(-1).count++;
    else runs.push({ part, count: 1 });
  }
  return runs.map(({ part, count }) => (count > 1 ? `${count} × ${part}` : part)).join(separator) || "nothing";
}

const failureOf = (action) => (partsOf(action).length > 1 ? "failed, in whole or in part" : "failed");

function actionInBrief(replay, tick, seat) {
  const action = replay.action(tick, seat);
  return actionInWords(action, "; ") + (replay.failed(tick, seat) ? ` (${failureOf(action)})` : "");
}

const seatRows = []; // Kept from tick to tick, as making them anew is a good part of a seek.

function seatRow(replay, { tick }, seat, choose) {
  const row = (seatRows[seat] ??= html(
    "button",
    { class: replay.seats.length > FEW_SEATS ? "row brief" : "row", "data-seat": seat, click: () => choose({ seat }) },
    html("span", {}, swatch(replay.sideOf[seat]), `seat ${seat}`),
    html("span", {}, html("b", {}, " "), " "),
  ));
  const [labels, action] = row.lastChild.childNodes;
  labels.firstChild.data = replay.notes(tick, seat).notes.map((note) => note.label).join(", ");
  action.data = ` ${actionInBrief(replay, tick, seat)}`;
  return row;
}

function seatFacts(replay, { tick, seat }) {
  const failed = replay.failed(tick, seat) && html("b", { class: "bad" }, `\n${failureOf(replay.action(tick, seat))}`);
  const noted = replay.notes(tick, seat);
  const notes = noted.notes.map(({ label, values }) => [
    noted.tick === tick ? "note" : `note of tick ${noted.tick}`,
    html("b", {}, label),
    values.map(([name, value]) => ` ${name}: ${inWords(value, true)}`).join(),
  ]);
  const happened = replay.events.filter((event) => event.tick === tick && event.seats.includes(seat));
  return [
    facts("doing", [["action", actionInWords(replay.action(tick, seat), "\n"), failed], ...notes]),
    facts("state", Object.entries(replay.states).map(([name, column]) => [name, inWords(column(tick, seat))])),
    facts("happened", happened.map(({ kind, text }) => [kind, text])),
    html("p", { class: "about" }, replay.sight),
  ];
}

function placeFacts(replay, map, view, choose) {
  const pieces = map.piecesAt(view.tick, view.at).map(({ style, side, about }) => {
    const owner = side < 0 ? "" : `side ${side}`;
    return [style.name, [owner, about, style.about].filter(Boolean).join(". ")];
  });
  const seats = map.bodiesAt(view.tick).filter(({ seat }) => `${map.bodies.places(view.tick, seat)}` === `${view.at}`);
  return [
    facts("pieces", pieces.length ? pieces : [["open ground", ""]]),
    ...seats.map(({ seat }) => seatRow(replay, view, seat, choose)),
  ];
}

// Fills the pane, and returns a short caption for the map.
function inspect(replay, map, view, choose) {
  const { tick, seat, at } = view;
  const close = html("button", { click: () => choose({}), title: "Escape" }, "All seats");
  const heading = (...title) => html("div", { class: "heading" }, html("b", {}, ...title), (seat !== null || at) && close);
  const show = (...children) => byId("inspector").replaceChildren(...children);
  if (seat !== null) {
    const side = replay.sideOf[seat];
    show(heading(swatch(side), `Seat ${seat} of side ${side}: ${replay.players[seat]}`), ...seatFacts(replay, view));
    return `seat ${seat}: ${actionInBrief(replay, tick, seat)}`;
  }
  if (at && map) {
    show(heading(`At ${map.describe(at)}`), ...placeFacts(replay, map, view, choose));
    return `${map.describe(at)}: ${byId("pieces").firstChild.textContent}`;
  }
  const rows = replay.seats.map((each) => seatRow(replay, view, each, choose));
  if (!byId("seats")) show(heading("Choose a seat, or click on the map"), html("div", { id: "seats" }, rows));
  return "";
}
