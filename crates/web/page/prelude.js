// Runs first, in any browser: so it is ES5, and apart from the loader, which an old one can't parse.
/* eslint-disable no-var */
(function () {
  var root = document.documentElement;

  /** @param {string} selector */
  function find(selector) {
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  }

  /** The last three came with Safari 16.4, Chrome 108 and Firefox 121, the oldest that the game runs in. */
  function isRecent() {
    return window.AbortSignal && "timeout" in AbortSignal && "userActivation" in navigator &&
      CSS.supports("top", "1dvh") && CSS.supports("selector(:has(a))");
  }

  /**
   * Chooses as crates/shell/src/playfield/language.rs does.
   * @param {object} words
   */
  function chooseLanguage(words) {
    var linked = /[?&]lang=([\w-]+)/.exec(location.search) || [];
    var wanted = linked.slice(1).concat(navigator.languages || navigator.language);
    for (var place = 0; place < wanted.length; place++) {
      var tag = wanted[place].toLowerCase();
      var written = /^zh.(hant|tw|hk|mo)/.test(tag) ? "zh-hant" : tag.split(/[-_]/)[0].replace(/^zh$/, "zh-hans");
      var found = "";
      for (var language in words) {
        if (language.toLowerCase() === tag) return language;
        if (language.toLowerCase() === written) found = language;
      }
      if (found) return found;
    }
    return "en";
  }

  /** If the game starts, it translates the card again, with the player's setting. */
  function prepareFailureCard() {
    var words = JSON.parse(find("#config").textContent).words;
    root.lang = chooseLanguage(words);
    var parts = document.querySelectorAll("#failure [data-text]");
    for (var index = 0; index < parts.length; index++) {
      var key = /** @type {string} */ (parts[index].getAttribute("data-text"));
      parts[index].textContent = words[root.lang][key] || words.en[key];
    }
    find("#reload").onclick = function () {
      location.reload();
    };
  }

  prepareFailureCard();
  if (!isRecent()) root.setAttribute("data-failure", "old_browser");
  else if (typeof WebAssembly !== "object") root.setAttribute("data-failure", "no_webassembly");
  else if (location.protocol === "file:") root.setAttribute("data-failure", "from_file");
})();
