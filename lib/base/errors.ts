import type { PasskeyRequest } from './terms/passkeys';

/** The codes that GraphQL errors and tool results share. They are public API. */
export const ERROR_CODES = [
  'INVALID_INPUT',
  'UNAUTHENTICATED',
  'FORBIDDEN',
  'NOT_FOUND',
  'CONFLICT',
  'NEEDS_USER',
  'CANCELLED',
  'FAILED',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** What the person can give, so that a refused request goes ahead. */
export interface Needs {
  passkey?: PasskeyRequest;
  secondFactor?: true;
}

/** An expected failure, whose message is safe to show and names the cause and the next step. */
export class AppError extends Error {
  override readonly name = 'AppError';
  readonly code: ErrorCode;
  readonly retryable: boolean;
  declare readonly needs?: Needs;

  constructor(
    code: ErrorCode,
    message: string,
    { retryable = false, needs }: { retryable?: boolean; needs?: Needs } = {},
  ) {
    super(message);
    this.code = code;
    this.retryable = retryable;
    if (needs) this.needs = needs;
  }
}

export function unreachable(): AppError {
  return new AppError('FAILED', 'Flowgrid cannot be reached. Check the connection and try again.', {
    retryable: true,
  });
}

/** Too many requests. This one was turned away before any of it ran. */
export class RateLimitError extends AppError {
  constructor(message: string) {
    super('FAILED', message, { retryable: true });
  }
}

/** A write that got no answer which tells whether it is stored. */
export class UnconfirmedError extends AppError {
  readonly reason: string;

  constructor(reason: string) {
    const message = `It is not known yet whether this was stored. ${reason} It will not be done twice.`;
    super('FAILED', message, { retryable: true });
    this.reason = reason;
  }
}
