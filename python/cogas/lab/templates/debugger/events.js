// The list of events. It holds a page of them, and keeps up with the tick.

const PAGE = 40;

class EventList {
  constructor(replay, map, jump) {
    Object.assign(this, { replay, map, jump, list: byId("event-list") });
    const counts = new Map();
    for (const { kind } of replay.events) counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const options = [...counts].sort().map(([kind, count]) => html("option", { value: kind }, `${kind} (${count})`));
    byId("kind").append(html("option", { value: "" }, `all (${replay.events.length})`), ...options);
  }

  update({ tick, seat }) {
    byId("own").disabled = seat === null;
    const [kind, whose] = [byId("kind").value, byId("own").checked ? seat : null];
    const refiltered = this.filter !== (this.filter = `${whose} ${kind}`);
    if (refiltered) {
      const wanted = (event) => (!kind || event.kind === kind) && (whose === null || event.seats.includes(whose));
      this.events = this.replay.events.filter(wanted);
    }
    if (!refiltered && tick === this.tick) return;
    this.tick = tick;
    const next = Math.min(lastAtMost(this.events, tick - 1, (event) => event.tick) + 1, this.events.length - 1);
    if (refiltered || next < this.first || next >= this.first + PAGE) this.turnTo(next - PAGE / 4);
    this.highlight();
    const row = this.rows[next - this.first];
    const { scrollTop, clientHeight } = this.list;
    if (row && (row.offsetTop < scrollTop || row.offsetTop >= scrollTop + clientHeight)) {
      this.list.scrollTop = row.offsetTop - clientHeight / 3;
    }
  }

  highlight() {
    this.rows.forEach((row, index) => row.classList.toggle("now", this.events[this.first + index].tick === this.tick));
  }

  turnTo(first) {
    this.first = clamp(first, 0, Math.max(this.events.length - PAGE, 0));
    this.rows = this.events.slice(this.first, this.first + PAGE).map((event) => this.row(event));
    const turner = (count, text, by) => {
      const click = () => {
        this.turnTo(this.first + by);
        this.highlight();
        this.list.scrollTop = by < 0 ? this.list.scrollHeight : 0;
      };
      return count > 0 ? html("button", { class: "row", click }, html("span", {}, `${count} ${text}`)) : "";
    };
    const later = this.events.length - this.first - PAGE;
    this.list.replaceChildren(turner(this.first, "earlier", -PAGE), ...this.rows, turner(later, "later", PAGE));
  }

  row(event) {
    const place = event.place && this.map && html("span", { class: "about" }, ` at ${this.map.describe(event.place)}`);
    const attributes = { class: "row event", click: () => this.jump(event) };
    return html("button", attributes, html("span", {}, event.tick), html("span", {}, event.text, place));
  }
}
