import './api-keys';
import './audit';
import './billing';
import './runs';
import './workflows';
import './workspaces';
import { builder } from './builder';

export const schema = builder.toSchema();
