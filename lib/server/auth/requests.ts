import { getIP } from 'better-auth/api';
import { AppError } from '@/lib/base/errors';
import { PASSKEY_HEADER } from '@/lib/base/terms/headers';
import type { BrowserWrite } from '@/lib/services/passkeys/assertion';
import { type Config, publicAddress } from '../config';
import type { Auth } from './server';

const MAX_BODY_BYTES = 16 * 1024;

export type Route = (request: Request, body: unknown) => Promise<Response>;

export function browserWriteOf(
  { url, headers }: Request,
  args: unknown,
  config: Config,
  operation: string = new URL(url).pathname,
): BrowserWrite {
  return { operation, args, assertion: headers.get(PASSKEY_HEADER), origin: publicAddress(config) };
}

/** An IPv6 network counts as one address. */
export function addressOf(request: Request, auth: Auth): string {
  return getIP(request, auth.options) ?? 'unknown';
}

export async function readBody({ body }: Request): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) stream.error();
      else stream.enqueue(chunk);
    },
  });
  try {
    return await new Response(body?.pipeThrough(limit)).text();
  } catch {
    throw new AppError('INVALID_INPUT', `The body can have at most ${MAX_BODY_BYTES / 1024} KB.`);
  }
}

export async function readJson(request: Request): Promise<unknown> {
  try {
    return JSON.parse((await readBody(request)) || '{}');
  } catch {
    throw new AppError('INVALID_INPUT', `The body must be JSON of at most ${MAX_BODY_BYTES / 1024} KB.`);
  }
}
