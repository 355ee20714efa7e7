// The whole app but for its pages, so that it can be started without a Next build.
import type { RequestListener } from 'node:http';
import { Readable, Writable } from 'node:stream';
import { currentApp } from '@/app/current-app';
import { exitOnFailure } from '@/lib/platform/startup-error';
import { serve } from '../serve';

const handle: RequestListener = async (incoming, outgoing) => {
  if (incoming.url === '/api/health')
    return void outgoing.writeHead((await currentApp().isHealthy()) ? 200 : 503).end();
  const request = new Request(`http://${incoming.headers.host}${incoming.url}`, {
    method: 'POST',
    headers: Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]),
    body: Readable.toWeb(incoming),
    duplex: 'half',
  } as RequestInit);
  const response = await currentApp().auth(request);
  outgoing.writeHead(response.status, [...response.headers].flat());
  await (response.body ?? new Blob().stream())
    .pipeTo(Writable.toWeb(outgoing))
    .catch(() => outgoing.destroy());
};

await serve({ dev: false, startPages: async () => ({ handle, close: async () => {} }) }).catch(exitOnFailure);
