import { ToolMissingFields } from '@/graphql/operations/tool-results';
import { stringifyJson } from '@/lib/base/json';
import { orAbort } from '@/lib/base/or-abort';
import type { Data } from '@/lib/base/terms/tools';
import { catalogue } from '@/lib/catalogue/catalogue';
import { withStandIns } from '@/lib/workflow/secrets/hide-in-workflow';
import type { Call } from '../define-tool';
import type { Surface } from './canvas-tool';

/** The canvas works offline, so it does not wait long for the server. */
const PATIENCE_MS = 3_000;

/** A list for an answer, which is left out when it is empty. */
export type Warnings = { warnings?: Data[] };

/** The expressions that name a field which their known input lacks. Such a field reads as empty, and fails no run. */
export async function fieldWarnings(
  canvas: Surface,
  call: Call,
  among?: ReadonlySet<string>,
): Promise<Warnings> {
  const { document, workflowId, environment } = canvas.read();
  const nodes = document.nodes.flatMap(({ id, params, disabled }) =>
    among?.has(id) !== false && !disabled && readsFields(stringifyJson(params)) ? id : [],
  );
  if (nodes.length === 0) return {};
  async function ask(): Promise<Data[]> {
    const shown = await withStandIns(catalogue, document, call.conceal);
    return (await call.query(ToolMissingFields, { document: shown, nodes, workflowId, environment }))
      .missingFields;
  }
  // The call has had its effect, so a failure here must not look like its own.
  const warnings = await orAbort(ask(), AbortSignal.timeout(PATIENCE_MS)).catch(() => []);
  return warnings.length > 0 ? { warnings } : {};
}

const readsFields = (params: string): boolean => params.includes('{{') && /json[.[]/.test(params);
