import type { ItemFile } from './items';

/** What a webhook's caller is sent. It is stored, since another process may hold the request. */
export interface Answer {
  status: number;
  /** Names are in lower case. */
  headers: [name: string, value: string][];
  base64: string;
  /** Streamed as the body, in place of `base64`. */
  file?: ItemFile;
  /** The number of the step that gave it, which the engine fills in. */
  step?: number;
  /** The size of a body that was sent, and was too long to keep. */
  droppedBytes?: number;
}

/** Webhooks share the app's origin, so these would act on Flowgrid itself, or break the exchange. */
const RESERVED_HEADERS = new Set([
  'alt-svc',
  'clear-site-data',
  'connection',
  'content-length',
  'content-security-policy',
  'keep-alive',
  'nel',
  'origin-trial',
  'permissions-policy',
  'report-to',
  'reporting-endpoints',
  'service-worker-allowed',
  'set-cookie',
  'strict-transport-security',
  'trailer',
  'transfer-encoding',
  'upgrade',
  'x-content-type-options',
]);

export function isReservedHeader(name: string): boolean {
  // Reverse proxies take headers with these prefixes as orders to serve their own files.
  return RESERVED_HEADERS.has(name) || /^x-(accel-|sendfile|flowgrid-)/.test(name);
}
