import { messageOf, UserError } from '../../common/errors/user-error.ts';
import type { ErrorJson } from './types/parts.ts';

export function errorJson(error: unknown): ErrorJson {
  if (!(error instanceof UserError))
    return { code: 'internal', message: messageOf(error), hint: null, option: null };
  return { code: error.code, message: error.message, hint: error.hint ?? null, option: error.option ?? null };
}
