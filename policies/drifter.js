// A Tribal Village player in Node, with no packages. It walks in a square, and needs Node 20.10 or newer.
//   cogas run tribal-village -p 'cmd:node --experimental-websocket policies/drifter.js --side=5' -p baseline
// From Node 22 on, the flag is not needed.
const { parseArgs } = require("node:util");

const MOVE = 1;
const [NORTH, SOUTH, WEST, EAST] = [0, 1, 2, 3];
const side = Number(parseArgs({ options: { side: { type: "string", default: "5" } } }).values.side);

const socket = new WebSocket(process.env.COWORLD_PLAYER_WS_URL);

socket.onmessage = ({ data }) => {
  const frame = JSON.parse(data);
  if (frame.type === "final") {
    console.log(`slot ${frame.slot} scored ${frame.score.toFixed(2)}`);
    socket.close();
  } else if (frame.type === "observation" && frame.tick < frame.max_steps) {
    const direction = [NORTH, EAST, SOUTH, WEST][Math.floor(frame.tick / side) % 4];
    socket.send(JSON.stringify({ type: "action", action: 8 * MOVE + direction }));
  }
};

socket.onclose = () => process.exit(0);
