// A gamepad in the standard layout. Browsers offer no way to emulate one, so the page is lent it.

const BUTTONS = { accept: 0, back: 1, erase: 2, pause: 9, up: 12, down: 13, left: 14, right: 15 };

/** Runs in the page. */
function plugIn() {
  const pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
  let onRead = () => {};
  navigator.getGamepads = () => {
    onRead();
    return [pad];
  };
  window.pressButton = async (index) => {
    for (const pressed of [true, false]) {
      pad.buttons[index].pressed = pressed;
      await new Promise((resolve) => (onRead = resolve));
    }
  };
  dispatchEvent(new Event("gamepadconnected"));
}

/** Returns a function that presses and releases a button by name, once the game has seen both. */
export async function plugInGamepad(page) {
  await page.evaluate(plugIn);
  return (name) => page.evaluate((index) => window.pressButton(index), BUTTONS[name]);
}
