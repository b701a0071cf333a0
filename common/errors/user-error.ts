export type ErrorCode =
  | 'invalid-option'
  | 'invalid-value'
  | 'config'
  | 'solution'
  | 'no-version'
  | 'cases'
  | 'no-cases'
  | 'build'
  | 'file'
  | 'history'
  | 'queue'
  | 'import'
  | 'tuning'
  | 'visualiser'
  | 'system'
  | 'cancelled';

/** A mistake that the user can put right. It is shown as a message and a hint; any other error is our bug. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly code: ErrorCode;
  readonly hint: string | undefined;
  /** The option at fault, in camel case. The message names it by its flag. */
  readonly option: string | undefined;

  constructor(code: ErrorCode, message: string, hint?: string, option?: string) {
    super(message);
    this.code = code;
    this.hint = hint;
    this.option = option;
  }
}

export function optionError(
  option: string,
  reason: string,
  hint?: string,
  code: ErrorCode = 'invalid-option',
): UserError {
  return new UserError(code, `${flagName(option)}: ${reason}`, hint, option);
}

export function hasCode(error: unknown, code: ErrorCode): error is UserError {
  return error instanceof UserError && error.code === code;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns the user's mistake instead of throwing it. Any other error is still thrown. */
export function attempt<T>(action: () => T): T | UserError {
  try {
    return action();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}

/** Returns undefined if `action` throws anything, for where the cause makes no difference. */
export function unlessThrown<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function rewording<T>(action: () => T, reword: (error: UserError) => UserError): T {
  const result = attempt(action);
  if (result instanceof UserError) throw reword(result);
  return result;
}

/** Says where a mistake was made, such as the file or the key. */
export function inContext<T>(where: string, action: () => T, code?: ErrorCode): T {
  return rewording(
    action,
    (error) => new UserError(code ?? error.code, `${where}: ${error.message}`, error.hint),
  );
}

/** Blames an option for the mistakes that `action` finds. */
export function forOption<T>(option: string, action: () => T): T {
  return rewording(action, ({ message, hint }) => optionError(option, message, hint));
}

export function flagName(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
