/** The name itself if it is free, or else the first free one of `name (2)`, `name (3)` and so on. */
export function freeName(name: string, taken: string[]): string {
  const names = new Set(taken);
  let free = name;
  for (let number = 2; names.has(free); number++) free = `${name} (${number})`;
  return free;
}
