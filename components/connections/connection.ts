import type { ConnectionList } from '@/graphql/operations/connections';
import type { ResultOf } from '@/graphql/tada';

export type ConnectionsData = ResultOf<typeof ConnectionList>;
export type Connection = ConnectionsData['connections'][number];
