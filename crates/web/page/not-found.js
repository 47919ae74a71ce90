// Leads from a mangled address to the game, and keeps the link that it carries. A host shows this
// page at any depth, so it has to look for the game.

/** Each costs a request. */
const MOST_FOLDERS = 8;

/** @param {string} folder */
async function holdsGame(folder) {
  try {
    // A host may answer 200 for anything.
    return (await (await fetch(`${folder}manifest.webmanifest`)).json()).scope === "./";
  } catch {
    return false;
  }
}

async function recover() {
  const [, path, link] = location.pathname.match(/^(.*?)(?:%(?:25)?23(.*))?$/) ?? [];
  const names = path.split("/").slice(0, -1).slice(0, MOST_FOLDERS);
  for (; names.length > 0; names.pop()) {
    // With the origin in front, no path can name another host.
    const folder = `${location.origin}${names.join("/")}/`;
    if (!(await holdsGame(folder))) continue;
    // Some hosts refuse the folder's own address.
    const game = `${folder}index.html`;
    // The game's own address has failed, and would fail again.
    if (game === location.origin + location.pathname) return;
    return location.replace(game + location.search + (link ? `#${link}` : "") + location.hash);
  }
}

recover();
