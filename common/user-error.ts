/** A mistake that the user can put right. It is shown as a message and a hint; any other error is our bug. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly hint: string | undefined;

  constructor(message: string, hint?: string) {
    super(message);
    this.hint = hint;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Says where a mistake was made, such as the file or the flag. */
export function inContext<T>(where: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${where}: ${error.message}`, error.hint) : error;
  }
}
