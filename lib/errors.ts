/** A fault in what the user gave us. Its message names the cause and the fix, and needs no stack. */
export class InputError extends Error {}

/** The user must pick a server or fill in a value before a config can be used. The page can ask. */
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
