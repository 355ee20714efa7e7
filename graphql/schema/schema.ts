import './accounts';
import './api-keys';
import './audit';
import './billing';
import './connections';
import './members';
import './runs';
import './triggers';
import './vault';
import './workflows';
import './workspaces';
import { builder } from './builder';

export const schema = builder.toSchema();
