import { messageOf, UserError } from './user-error.ts';

const CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of that path is a file, not a folder',
  EEXIST: 'a file is in the way',
  ENOTEMPTY: 'a folder is in the way',
  EIO: 'the device reports an error',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file size limit is reached',
  EROFS: 'the file system is read-only',
  ELOOP: 'its links go round in a circle',
  ENAMETOOLONG: 'the name is too long',
};

export function errorCode(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

export function fileError(action: string, file: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError('file', `cannot ${action} ${file}: ${CAUSES[errorCode(error)] ?? messageOf(error)}`);
}

/** Turns a failure of `action` into an error that says what could not be done to which file. */
export function onFile<T>(verb: string, file: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw fileError(verb, file, error);
  }
}
