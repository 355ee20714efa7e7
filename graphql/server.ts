import { GraphQLError } from 'graphql';
import { createYoga } from 'graphql-yoga';
import type { Auth } from '@/lib/auth/server';
import type { Database } from '@/lib/db/client';
import type { Engine } from '@/lib/engine/engine';
import { AppError } from '@/lib/errors';
import type { Config } from '@/lib/server/config';
import type { Logger } from '@/lib/server/log';
import type { Actor } from '@/lib/services/service';
import { requireMembership } from '@/lib/services/workspaces/membership';
import { claimedChannel, WORKSPACE_HEADER } from './headers';
import type { Context } from './schema/builder';
import { schema } from './schema/schema';

const MAX_BODY_BYTES = 16 * 1024 * 1024;

interface Dependencies {
  db: Database;
  engine: Engine;
  auth: Auth;
  config: Config;
  log: Logger;
}

export function createGraphqlHandler({
  db,
  engine,
  auth,
  config,
  log,
}: Dependencies): (request: Request) => Promise<Response> {
  const yoga = createYoga<Context>({
    schema,
    graphqlEndpoint: '/api/graphql',
    fetchAPI: { Response },
    cors: false,
    graphiql: false,
    landingPage: false,
    multipart: false,
    logging: false,
    maxRequestBodySize: MAX_BODY_BYTES,
    maskedErrors: { maskError: (error) => toPublicError(error, log) },
  });

  return async (request) => {
    const renewedCookies: string[] = [];
    const user = once(async (): Promise<Actor['user']> => {
      const { response, headers } = await auth.api.getSession({
        headers: request.headers,
        returnHeaders: true,
      });
      if (!response)
        throw new AppError(
          'UNAUTHENTICATED',
          'Nobody is signed in, or the sign-in has expired. Sign in again.',
        );
      renewedCookies.push(...headers.getSetCookie());
      return response.user;
    });
    const actor = once(async (): Promise<Actor> => {
      const membership = await requireMembership(
        db,
        (await user()).id,
        request.headers.get(WORKSPACE_HEADER),
      );
      return { ...membership, user: await user(), ...claimedChannel(request.headers) };
    });

    const response = await yoga.handleRequest(request, { db, engine, config, user, actor });
    for (const cookie of renewedCookies) response.headers.append('set-cookie', cookie);
    response.headers.set('cache-control', 'no-store');
    return response;
  };
}

/** Every error leaves with one of the public codes, and an unexpected one with nothing of its cause. */
function toPublicError(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  const cause = rootCause(error);
  const publish = (message: string, extensions: object) =>
    new GraphQLError(message, {
      nodes: located?.nodes,
      path: located?.path,
      extensions: { ...located?.extensions, ...extensions },
    });

  if (cause instanceof AppError)
    return publish(cause.message, { code: cause.code, retryable: cause.retryable });
  if (located && cause instanceof GraphQLError)
    return publish(located.message, { code: 'INVALID_INPUT', retryable: false });
  log.error({ err: cause }, 'A GraphQL request failed');
  return publish('Something went wrong on the server. Its log has the cause.', {
    code: 'FAILED',
    retryable: true,
  });
}

function rootCause(error: unknown): unknown {
  return error instanceof GraphQLError && error.originalError ? rootCause(error.originalError) : error;
}

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => {
    loaded ??= load();
    return loaded;
  };
}
