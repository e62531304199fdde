/** Why a process could not start, a file or lock was not had, or a JSON-RPC request got no answer. */
export type HostIoErrorCode =
  | 'COMMAND_NOT_FOUND'
  | 'COMMAND_NOT_EXECUTABLE'
  | 'BAD_WORKING_DIRECTORY'
  | 'BAD_SOCKET_PATH'
  | 'INVALID_OPTIONS'
  | 'START_FAILED'
  | 'TOO_MANY_REQUESTS'
  | 'MESSAGE_TOO_LARGE'
  | 'MESSAGE_NOT_UTF8'
  | 'MESSAGE_NOT_JSON'
  | 'TIMEOUT'
  | 'CLOSED';

/** What each package's error is built on: a `code` for programs, and a message for people. */
export class CodedError<Code extends string> extends Error {
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** This package's error. Neither its message nor its cause holds an argument or a variable's value. */
export class HostIoError extends CodedError<HostIoErrorCode> {
  override readonly name = 'HostIoError';
}

/** The code of a system's or a driver's error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
