import { StepFailure } from '@/lib/engine/step-failure';
import { isJsonObject, type Json, type JsonObject, parseJson } from '@/lib/json';
import { shorten } from '@/lib/text';
import { MAIN_PORT } from '../define-node';
import type { Executor } from '../executor';
import { buildRequest, type HttpParams } from './build-request';
import type { httpRequestNode } from './definition';
import { type Answer, sendRequest } from './send-request';

type Masker = (text: string) => string;

const JSON_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;
const QUOTED_BODY_LENGTH = 300;

export const executeHttpRequest: Executor<typeof httpRequestNode> = async (context) => {
  const { items, idempotencyKey, signal, emit, mask } = context;
  const paramsFor = await context.resolveParams();
  // A fault in the last item's parameters should not come after the first item's request has had its effect.
  for (let index = 1; index < items.length; index++) buildRequest(paramsFor(index), index, '');
  const outbound = await context.connect(paramsFor(0).connection);

  for (const itemIndex of items.keys()) {
    const params = paramsFor(itemIndex);
    const request = buildRequest(params, itemIndex, idempotencyKey(itemIndex));
    const answer = await sendRequest(request, {
      timeoutSeconds: params.timeoutSeconds,
      itemIndex,
      signal,
      outbound,
    });
    if (!answer.ok) {
      const said = `${request.method} ${request.url.host}${shorten(request.url.pathname, 100)} answered ${mask(answer.status)}`;
      throw new StepFailure(answer.body.trim() ? `${said}: ${startOf(answer, mask)}` : `${said}.`, {
        itemIndex,
      });
    }
    for (const json of itemsOf(answer, params, itemIndex, mask)) emit(MAIN_PORT, json, itemIndex);
  }
};

function itemsOf(
  answer: Answer,
  { responseFormat }: HttpParams,
  itemIndex: number,
  mask: Masker,
): JsonObject[] {
  const isJson = responseFormat === 'auto' ? JSON_TYPE.test(answer.contentType) : responseFormat === 'json';
  if (!isJson) return [{ data: answer.body }];
  if (answer.body.trim() === '') return [{}];
  let parsed: Json;
  try {
    parsed = parseJson(answer.body);
  } catch {
    throw new StepFailure(
      `The answer is not JSON. Check the URL, or read the answer as text. It starts: ${startOf(answer, mask)}`,
      { param: { path: 'responseFormat', label: '' }, itemIndex },
    );
  }
  return (Array.isArray(parsed) ? parsed : [parsed]).map((data) => (isJsonObject(data) ? data : { data }));
}

/** Masked before it is cut, or half a secret could remain. */
function startOf({ body }: Answer, mask: Masker): string {
  return shorten(mask(body).trim(), QUOTED_BODY_LENGTH).replace(/[\s\p{Cc}]+/gu, ' ');
}
