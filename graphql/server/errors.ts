import { GraphQLError } from 'graphql';
import { AppError } from '@/lib/base/errors';
import type { Logger } from '@/lib/platform/log';
import { explainFailure } from '@/lib/platform/outage';
import { hasErrorCode } from '@/lib/platform/startup-error';

/** Every error leaves with one of the public codes, and an unexpected one with nothing of its cause. */
export function toPublicError(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  if (located && 'retryable' in located.extensions) return located;
  const cause = rootCause(error);
  const publish = (message: string, extensions: object) =>
    new GraphQLError(message, {
      nodes: located?.nodes,
      source: located?.source,
      positions: located?.positions,
      path: located?.path,
      extensions: { ...located?.extensions, ...extensions },
    });

  if (cause instanceof AppError)
    return publish(cause.message, {
      code: cause.code,
      retryable: cause.retryable,
      ...(cause.needs && { needs: cause.needs }),
    });
  if (located && cause instanceof GraphQLError)
    return publish(located.message, { code: 'INVALID_INPUT', retryable: false });
  if (isHangUp(cause)) return publish('The request was cancelled.', { code: 'CANCELLED', retryable: true });
  log.error({ err: cause }, 'A GraphQL request failed');
  const { failure, status, headers } = explainFailure(cause);
  // Yoga takes `http` for the response, and leaves it out of the body.
  const http = status === 503 && { http: { status, headers } };
  return publish(failure.message, { code: failure.code, retryable: true, ...http });
}

/** How Node tells that the client left before its request had been read. */
function isHangUp(error: unknown): boolean {
  return error instanceof Error && error.message === 'aborted' && hasErrorCode(error, 'ECONNRESET');
}

function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}

const STATUS_BY_CODE: Record<string, number> = { UNAUTHENTICATED: 401, NOT_FOUND: 404, RATE_LIMITED: 429 };

/** The answer to a request that is turned away before its query is read. */
export function refusal(error: GraphQLError, headers: Record<string, string> = {}): Response {
  const { http, ...extensions } = error.extensions;
  const status = http?.status ?? STATUS_BY_CODE[String(extensions.code)] ?? 500;
  return Response.json(
    { errors: [{ ...error.toJSON(), extensions }] },
    {
      status,
      headers: { ...http?.headers, ...headers, ...(status === 401 && { 'www-authenticate': 'Bearer' }) },
    },
  );
}
