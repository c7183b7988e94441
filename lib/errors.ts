/** A fault in what the user gave us. Its message names the cause and the fix, and needs no stack. */
export class InputError extends Error {}

/** A config cannot be used until the user picks a server or fills something in, which the page can ask for. */
export class ChoiceNeededError extends InputError {
  constructor(
    message: string,
    readonly config: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}
