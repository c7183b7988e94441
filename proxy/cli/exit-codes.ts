/** These codes are a public interface, and match the official Inspector's. */
export const EXIT = {
  ok: 0,
  error: 1,
  authorization: 3,
  unreachable: 4,
  tool: 5,
  failedCheck: 6,
} as const;
