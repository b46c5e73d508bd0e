const BETWEEN_MS = 2000;
const AFTER_A_REFUSAL_MS = 15_000;

/**
 * Calls `check` again and again while the page is in view, and never twice at once. It gives false if refused.
 * Its signal aborts when the page is hidden, because a browser has only six connections to a server for all its tabs.
 */
export async function keepChecking(check, closed) {
  let wasRefused = false;
  while (true) {
    const pause = wasRefused ? AFTER_A_REFUSAL_MS * (0.5 + Math.random()) : BETWEEN_MS;
    await new Promise((resolve) => setTimeout(resolve, pause));
    if (closed.aborted) return;
    const asking = new AbortController();
    const { signal } = asking;
    addEventListener("visibilitychange", () => asking.abort(), { signal });
    closed.addEventListener("abort", () => asking.abort(), { signal });
    wasRefused = !document.hidden && navigator.onLine && (await check(signal)) === false && !signal.aborted;
    asking.abort();
  }
}
