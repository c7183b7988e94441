import type { Problem } from '@/lib/problems/problem';
import type { Driver } from '@/proxy/driver/driver';

/** The official clients wait this long for a server to exit before they send it a signal. */
export const EXIT_GRACE_MS = 2000;

/** Stops the server before collecting problems, since buffered output reaches stdout only at exit. */
export async function finalProblems(driver: Driver): Promise<Problem[]> {
  await driver.connection.disconnect();
  return driver.problems();
}
