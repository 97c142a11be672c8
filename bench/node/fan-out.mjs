// The baselines of a delta's way to its subscribers. A message to /sender is a commit, and each server
// notes when it had that commit in hand.

import { once } from "node:events";
import { WebSocketServer } from "ws";
import { getYDoc, setupWSConnection } from "y-websocket/bin/utils";
import { serve } from "./calls.mjs";

let committedAt = 0;

async function listen(subscribe, commit) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("connection", (socket, request) => {
    if (request.url !== "/sender") return subscribe(socket, request);
    socket.on("message", (message) => commit(message));
  });
  await once(server, "listening");
  return `ws://127.0.0.1:${server.address().port}`;
}

function noteCommit() {
  committedAt = performance.now();
}

await serve({
  /** Passes the daemon's own delta on as it is. */
  relay() {
    const subscribers = [];
    return listen(
      (socket) => subscribers.push(socket),
      (delta) => {
        noteCommit();
        for (const socket of subscribers) socket.send(delta, { binary: false });
      },
    );
  },

  /** Sets the delta's samples in a shared map, which y-websocket then sends. */
  yjs() {
    const document = getYDoc("map");
    const heights = document.getMap("height");
    return listen(setupWSConnection, (delta) => {
      const samples = JSON.parse(delta).patches.flatMap(({ row, column, rows }) =>
        rows.flatMap((line, down) =>
          line.split(" ").map((word, across) => [`${column + across},${row + down}`, Number(word)]),
        ),
      );
      const edited = samples.filter(([, height]) => !Number.isNaN(height));
      noteCommit();
      document.transact(() => {
        for (const [point, height] of edited) heights.set(point, height);
      });
    });
  },

  /** Milliseconds since 1970. */
  committedAt: () => performance.timeOrigin + committedAt,
});
