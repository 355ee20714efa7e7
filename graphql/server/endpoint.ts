import { GraphQLError } from 'graphql';
import { createYoga, type GraphQLParams, type Plugin } from 'graphql-yoga';
import { isJsonObject, parseJson, stringifyJson } from '@/lib/base/json';
import type { Logger } from '@/lib/platform/log';
import { toPublicError } from './errors';
import { type Limits, limitQueries } from './limits';
import type { Context } from './schema/builder';
import { schema } from './schema/schema';
import { checkScopedFields } from './scoped-fields';

/** Reads requests and writes results so that integers keep every digit. */
const exactJson: Plugin = {
  onRequestParse({ request, setRequestParser }) {
    if (request.method === 'POST') setRequestParser(async (posted) => readParams(await posted.text()));
  },
  onSubscribe: () => ({
    onSubscribeResult: () => ({
      onNext: ({ result, setResult }) => setResult(Object.assign({ stringify: stringifyJson }, result)),
    }),
  }),
  onResultProcess({ result, setResult }) {
    if (Array.isArray(result) || Symbol.asyncIterator in result) return;
    setResult({ ...result, stringify: stringifyJson });
  },
};

const MAX_ERRORS = 100;

export type Endpoint = (request: Request, context: Context) => Promise<Response>;

/** Each endpoint has its own cache of parsed queries, so one's limits never answer for another's. */
export function createEndpoint(limits: Limits, log: Logger): Endpoint {
  const publish = (error: unknown) => toPublicError(explainSize(error, limits), log);
  const yoga = createYoga<Context>({
    schema,
    graphqlEndpoint: '/api/graphql',
    cors: false,
    graphiql: false,
    landingPage: false,
    multipart: false,
    logging: false,
    maxRequestBodySize: limits.bodyBytes,
    maskedErrors: { maskError: publish },
    plugins: [postsAreJson, exactJson, limitQueries(limits), checkScopedFields, publishAll(publish)],
  });
  return async (request, context) => yoga.handleRequest(request, context);
}

/** No HTML form can send JSON, and no other site's script may without asking first. */
const postsAreJson: Plugin = {
  onRequestParse({ request }) {
    const type = request.headers.get('content-type') ?? '';
    if (request.method !== 'POST' || /^application\/json\s*(;|$)/.test(type)) return;
    throw new GraphQLError('Send the query as JSON, with the header Content-Type: application/json.', {
      extensions: { http: { status: 415 } },
    });
  },
};

/** Yoga passes errors of validation by the mask. */
function publishAll(publish: (error: unknown) => GraphQLError): Plugin {
  return {
    onExecutionResult({ result, setResult }) {
      if (result && 'errors' in result && result.errors)
        setResult({ ...result, errors: result.errors.slice(0, MAX_ERRORS).map(publish) });
    },
  };
}

function explainSize(error: unknown, { bodyBytes, refuse }: Limits): unknown {
  if (!(error instanceof GraphQLError) || error.extensions.code !== 'REQUEST_ENTITY_TOO_LARGE') return error;
  const originalError = refuse(`The request is larger than ${bodyBytes / 2 ** 20} MB. Send less at a time.`);
  return new GraphQLError(originalError.message, { originalError, extensions: error.extensions });
}

function readParams(body: string): GraphQLParams {
  const extensions = { code: 'BAD_REQUEST', http: { status: 400 } };
  let params: unknown;
  try {
    params = parseJson(body);
  } catch {
    throw new GraphQLError('POST body sent invalid JSON.', { extensions });
  }
  if (isJsonObject(params)) return params;
  throw new GraphQLError('Send one query, as a JSON object with "query" and "variables".', { extensions });
}
