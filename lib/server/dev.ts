// What `npm run dev` starts: the same server, with pages compiled on demand and reloaded in place.
import { startNext } from './next-server';
import { serve } from './serve';
import { exitOnFailure } from './startup-error';

await serve({ dev: true, startPages: startNext }).catch(exitOnFailure);
