import type { IncomingMessage } from 'node:http';

/** Lets the rest of a refused body through unread, so that the caller gets to read the answer, and to use the connection again. */
export function skipRest(request: IncomingMessage): void {
  request.unpipe().removeAllListeners('readable').removeAllListeners('data').resume();
}
