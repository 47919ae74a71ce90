// A slow, uneven line between a browser and a server, both on loopback.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Holds everything back by `delay` plus up to `jitter` ms each way, and keeps its order. */
export async function startProxy(serverPort, { delay = 0, jitter = 0 } = {}) {
  const sockets = new Set();
  let isCut = false;
  let chunks = 0;

  function carry(from, to) {
    let queue = Promise.resolve();
    const later = (act) => {
      // Steps of the golden ratio spread evenly, and are the same in every run.
      const due = sleep(delay + jitter * ((chunks++ * 0.618) % 1));
      queue = Promise.all([queue, due]).then(act);
    };
    sockets.add(from.setNoDelay());
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => {});
  }

  const proxy = createServer((browser) => {
    if (isCut) return browser.destroy();
    const server = connect(serverPort, "127.0.0.1");
    carry(browser, server);
    carry(server, browser);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }

  return {
    port: proxy.address().port,
    cut,
    mend: () => (isCut = false),
    stop() {
      cut();
      proxy.close();
    },
  };
}
