// Keeps one whole release, so that the game starts with no network.
// The site puts `RELEASE` (see service-worker.d.ts) in front of this file.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** How long a start waits for the network before it takes the stored page. */
const PATIENCE_MS = 2000;

const home = new URL(worker.registration.scope);
// Some hosts, itch.io among them, refuse the folder's own address.
const page = new URL("index.html", home);
// Caches belong to the origin, which other games may share.
const cachePrefix = `wingbeat ${home.pathname} `;
const cacheName = cachePrefix + RELEASE.id;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

// The page names the late files that it can reach.
worker.addEventListener("message", (event) => event.waitUntil(storeLateFiles(event.data)));

// All other requests, the API's among them, go to the network untouched.
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (request.method !== "GET" || !url.href.startsWith(home.href)) return;
  const path = url.pathname.slice(home.pathname.length);
  if (request.mode === "navigate" && (path === "" || path === "index.html")) {
    event.respondWith(freshOrStored(request, page));
  } else if (path.startsWith("assets/")) {
    event.respondWith(asset(request));
  } else if (RELEASE.files.includes(path)) {
    event.respondWith(freshOrStored(request, url));
  } else if (request.mode === "navigate" && /^[^/]*($|%(25)?23)/.test(path)) {
    event.respondWith(foundOrRecovered(request, url));
  } else if (request.mode === "navigate" && /^(studio|host)\/(index.html)?$/.test(path)) {
    // These are never stored. The game can say so, where the browser would show its error page.
    event.respondWith(fetch(request).catch(() => Response.redirect(`${page}?offline=page`)));
  }
});

/** Stores all of the release or none of it. A failure leaves the previous release in charge. */
async function install() {
  const response = await fetch(page, { cache: "no-cache" });
  const html = await response.text();
  if (!html.includes(RELEASE.id)) {
    throw new Error("The host's page is of another release.");
  }
  const cache = await caches.open(cacheName);
  try {
    await cache.addAll(RELEASE.files);
    for (const name of await otherReleases()) {
      const stored = await (await caches.open(name)).keys();
      await storeLateFiles(stored.map(({ url }) => url));
    }
    // A host may redirect index.html, and a response that remembers it can't answer a navigation.
    await cache.put(page, new Response(html, response));
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
  await worker.skipWaiting();
}

/** Keeps the release before this one too: a tab that is still open may ask for its files. */
async function activate() {
  await Promise.all((await otherReleases()).slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The names of their caches, oldest first. */
async function otherReleases() {
  return (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
}

/**
 * Asks the host first, so that a new release arrives with the very next start.
 * @param {Request} request
 * @param {URL} storedAs
 */
async function freshOrStored(request, storedAs) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => undefined), timeout]);
  // The address in the bar goes into shared links, so it must be one that the host answers.
  const { pathname, search } = new URL(request.url);
  if (response?.status === 403 && pathname === home.pathname) return Response.redirect(page.href + search);
  if (response && response.status < 500 && response.status !== 403) return response;
  return (await caches.match(storedAs, { cacheName, ignoreVary: true })) ?? fresh;
}

/**
 * Leads from a mangled address in the game's own folder to the game, as the not-found page does.
 * This also serves with no network, and on a host that doesn't show that page.
 * @param {Request} request
 * @param {URL} url
 */
async function foundOrRecovered(request, { pathname, search, hash }) {
  const link = pathname.slice(home.pathname.length).match(/%(?:25)?23(.*)/)?.[1];
  const response = link ? undefined : await fetch(request).catch(() => undefined);
  if (response && response.status !== 404 && response.status !== 403) return response;
  return Response.redirect(page.href + search + (link ? `#${link}` : "") + hash);
}

/**
 * An asset is named after its content, so any stored copy is the right one.
 * @param {Request} request
 */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * Stores this release's edition of each of these files, which may be another release's.
 * @param {string[]} addresses
 */
async function storeLateFiles(addresses) {
  const withoutHash = (/** @type {string} */ address) => address.replace(/^.*\/|-\w+(?=\.\w+$)/g, "");
  const wanted = addresses.map(withoutHash);
  const cache = await caches.open(cacheName);
  for (const file of RELEASE.lateFiles.filter((file) => wanted.includes(withoutHash(file)))) {
    const stored = await caches.match(file, { ignoreVary: true });
    await (stored ? cache.put(file, stored) : cache.add(file));
  }
}
