import { isTemplate } from '@/lib/expressions/template';
import type { JsonObject } from '@/lib/json';
import type { ParamFault } from './check-params';

/** For a trigger's `check`: its parameters are read before there is a run to evaluate anything in. */
export function refuseExpressions(params: JsonObject, names: readonly string[]): ParamFault[] {
  return names
    .filter((name) => isTemplate(params[name]))
    .map((param) => ({ param, message: 'A trigger cannot use an expression. Type the value itself.' }));
}
