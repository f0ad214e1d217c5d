// What the chosen seat or place is at this tick; with neither, what every seat does.

const facts = (id, entries) =>
  html("dl", { id }, entries.flatMap(([name, ...value]) => [html("dt", {}, name), html("dd", {}, ...value)]));

// One line for each part of an action that has several.
function actionLines(action) {
  const lists = action && typeof action === "object" ? Object.values(action).flatMap((each) => Object.values(each ?? {})) : [];
  const items = lists.flat().filter((item) => item && typeof item === "object");
  return items.length ? items.map((item) => inWords(item)).join("\n") : inWords(action);
}

function seatRow(replay, { tick }, seat, choose) {
  const labels = replay.notes(tick, seat).notes.map((note) => note.label);
  const action = inWords(replay.action(tick, seat)) + (replay.failed(tick, seat) ? " (failed)" : "");
  return html(
    "button",
    { class: "row brief", "data-seat": seat, pointerdown: () => choose({ seat }), click: () => choose({ seat }) },
    html("span", {}, swatch(replay.sideOf[seat]), `seat ${seat}`),
    html("span", {}, labels.length > 0 && html("b", {}, `${labels.join(", ")} `), action),
  );
}

function seatFacts(replay, { tick, seat }) {
  const failed = replay.failed(tick, seat) && html("b", { class: "bad" }, "\nfailed");
  const noted = replay.notes(tick, seat);
  const notes = noted.notes.map(({ label, values }) => [
    noted.tick === tick ? "note" : `note of tick ${noted.tick}`,
    html("b", {}, label),
    Object.keys(values).length > 0 && ` ${inWords(values)}`,
  ]);
  const happened = replay.events.filter((event) => event.tick === tick && event.seats.includes(seat));
  return [
    facts("doing", [["action", actionLines(replay.action(tick, seat)), failed], ...notes]),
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
    return `seat ${seat}: ${inWords(replay.action(tick, seat))}${replay.failed(tick, seat) ? " (failed)" : ""}`;
  }
  if (at && map) {
    show(heading(`At ${map.describe(at)}`), ...placeFacts(replay, map, view, choose));
    return `${map.describe(at)}: ${byId("pieces").firstChild.textContent}`;
  }
  show(heading("Seats: choose one, or click on the map"), ...replay.seats.map((each) => seatRow(replay, view, each, choose)));
  return "";
}
