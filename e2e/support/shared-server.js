// Playwright's global set-up: the `wingbeat serve` behind `baseURL`.

import { startWingbeat } from "./servers.js";

export default async function startSharedServer() {
  const server = await startWingbeat();
  process.env.WINGBEAT_URL = server.url;
  return () => server.stop();
}
