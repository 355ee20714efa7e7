import { GraphQLError } from 'graphql';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { refusal } from './errors';

const SIGNED_OUT_SHARE = 0.1;

/** Counts requests against a minute's allowance. Gives a 429 once that is spent. */
export type RateLimit = (
  id: string | null,
  headers: Headers,
  requests: number,
) => Promise<Response | undefined>;

/** Each key and each person has an allowance. Callers who are signed out get a smaller one, by address. */
export function createRateLimit(perMinute: number): RateLimit {
  const known = new RateLimiterMemory({ points: perMinute, duration: 60 });
  const unknown = new RateLimiterMemory({ points: Math.ceil(perMinute * SIGNED_OUT_SHARE), duration: 60 });

  return async (id, headers, requests) => {
    const limiter = id === null ? unknown : known;
    const { consumedPoints, msBeforeNext } = await limiter.penalty(id ?? clientAddress(headers), requests);
    if (consumedPoints <= limiter.points) return undefined;
    const seconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
    const message = `Too many requests: the limit is ${limiter.points} a minute. Try again in ${seconds} s.`;
    // A code of GraphQL alone: the browser's client makes it a retryable FAILED.
    const error = new GraphQLError(message, { extensions: { code: 'RATE_LIMITED', retryable: true } });
    return refusal(error, { 'retry-after': String(seconds) });
  };
}

/** The last entry is the one that the proxy added; the client may have written those before it. */
function clientAddress(headers: Headers): string {
  return headers.get('x-forwarded-for')?.split(',').at(-1)?.trim() ?? '';
}
