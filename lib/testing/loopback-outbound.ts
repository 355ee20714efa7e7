import { createOutbound } from '@/lib/outbound/outbound';

/** Reaches the servers that `startLoopbackServer` starts. */
export const outbound = createOutbound(['127.0.0.1']);
