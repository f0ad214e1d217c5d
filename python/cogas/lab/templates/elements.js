// Building elements. Strings among the children become text, never markup.

const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const rounded = (value) => String(Number.isInteger(value) ? value : Number(value.toPrecision(6)));

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const COLOURS = 8;
const swatch = (index) => html("i", { class: `swatch s${index % COLOURS}` });

// The last index at which `key` of a sorted list is at most `value`, or -1.
function lastAtMost(list, value, key = (item) => item) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(list[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

for (const button of document.querySelectorAll(".command button")) {
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(button.previousElementSibling);
    navigator.clipboard?.writeText(button.previousElementSibling.textContent).catch(() => {}); // It is selected anyway.
  });
}
