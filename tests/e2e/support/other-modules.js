// What other modules do to the kit. Each helper acts in one tab, until it is stopped or the tab is reloaded.

async function hookInto(seat, hook, listener) {
  const id = await seat.page.evaluate(`Hooks.on(${JSON.stringify(hook)}, ${listener})`);
  return () => seat.page.evaluate(([hook, id]) => Hooks.off(hook, id), [hook, id]);
}

/**
 * Cancels this tab's writes from a hook such as `preUpdateActor`, and returns a function that stops. `which` is the
 * name of the document or of its parent, or a function of the hook's arguments that runs in the page.
 */
export function veto(seat, hook, which = () => true) {
  const matches =
    typeof which === "string"
      ? `(document) => [document.name, document.parent?.name].includes(${JSON.stringify(which)})`
      : which;
  return hookInto(seat, hook, `(...details) => !(${matches})(...details)`);
}

/** Lets `edit(document, changes)` alter this tab's writes in the page, and returns a function that stops. */
export const alter = (seat, hook, edit) => hookInto(seat, hook, `(...details) => void (${edit})(...details)`);

/**
 * A real-time clock in a GM's tab. Like the real ones, it adds to the time that its tab knows and waits for no answer.
 * Returns a function that stops it, and resolves once its last tick has been written.
 */
export async function tickClock(seat, { everyMs = 1000, seconds = 1 } = {}) {
  const clock = await seat.page.evaluateHandle(
    ([everyMs, seconds]) => {
      let last;
      const tick = () => game.socket.connected && (last = game.time.advance(seconds));
      const timer = setInterval(tick, everyMs);
      return {
        async stop() {
          clearInterval(timer);
          await last;
        },
      };
    },
    [everyMs, seconds],
  );
  return () => clock.evaluate((clock) => clock.stop());
}
