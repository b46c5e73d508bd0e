// Longer than the server's own deadline, so that its clearer error comes first.
const TIMEOUT_MS = 30_000;
export const NO_CONNECTION = 0;
const PASSING_STATUSES = new Set([NO_CONNECTION, 408, 429, 502, 503, 504]);

export class ApiError extends Error {
  constructor(message, status, retryAfterSeconds = 0) {
    super(message);
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  get worthRetrying() {
    return PASSING_STATUSES.has(this.status);
  }
}

export async function request(url, { body, token, signal } = {}) {
  const headers = {};
  if (body) headers["Content-Type"] = "application/json";
  if (token) headers.Authorization = `Bearer ${token}`;
  let response;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers,
      cache: "no-store",
      signal: within(TIMEOUT_MS, signal),
    });
    if (response.ok) return await response.json();
  } catch {
    throw new ApiError("The tutor can’t be reached. Check your connection.", NO_CONNECTION);
  }
  // A proxy's error page is not JSON.
  const answer = await response.json().catch(() => null);
  const message = answer?.error ?? `The tutor could not do that (error ${response.status}).`;
  throw new ApiError(message, response.status, secondsToWait(response.headers.get("Retry-After")));
}

/** Browsers from before 2024 have no `AbortSignal.any`. */
function within(milliseconds, signal) {
  const either = new AbortController();
  for (const each of [AbortSignal.timeout(milliseconds), signal]) each?.addEventListener("abort", () => either.abort());
  return either.signal;
}

function secondsToWait(retryAfter) {
  return Number(retryAfter) || Math.max(0, (Date.parse(retryAfter) - Date.now()) / 1000) || 0;
}

export function courseApi(base, courseId) {
  const url = `${base}/api/v1/courses/${encodeURIComponent(courseId)}`;
  return {
    describe: () => request(url),
    join: (name, code) => request(`${url}/students`, { body: code ? { name, code } : { name } }),
    /** `token` is whoever is signed in here now, if anyone. */
    carryOn: (code, token) => request(`${url}/passes`, { body: { code }, token }),
    vouch: (identity, { join }) => request(`${url}/identities`, { body: { identity, join } }),
  };
}

/** `signed` is `request` with the student's token. */
export function studentApi(base, signed) {
  const url = `${base}/api/v1`;
  return {
    /** The server holds its answer until there is a later message than `after`, or for 25 seconds. */
    news: (after, signal) => signed(`${url}/news?${new URLSearchParams({ after })}`, { signal }),
    newCode: () => signed(`${url}/passes`, { body: {} }),
    progress: () => signed(`${url}/progress`),
    send: ({ id, text, button }) =>
      signed(`${url}/messages`, { body: { id, ...(button ? { button } : { text }), progress: true } }),
    /** One page, counting back from the latest message, with its messages oldest first. */
    async history(cursor) {
      const query = new URLSearchParams(cursor ? { order: "newest", cursor } : { order: "newest" });
      const page = await signed(`${url}/messages?${query}`);
      return { messages: page.messages.reverse(), next: page.next };
    },
  };
}
