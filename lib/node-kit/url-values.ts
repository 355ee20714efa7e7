import type { JsonObject } from '@/lib/base/json';
import type { ParamFault } from './check-params';
import { isTemplate } from './expressions/template';
import type { Field } from './fields';

/** As `urlValues`, it says how the URL beside it takes its expressions' values. */
export const urlValuesField = {
  kind: 'select',
  minor: true,
  label: 'Values in the URL',
  options: {
    segment: 'Are one encoded segment each',
    path: 'Keep their slashes',
    encoded: 'Keep their slashes, and are already encoded',
  },
} as const satisfies Field;

export type UrlValues = keyof typeof urlValuesField.options;

/** For the `check` of a node whose parameter `url` is required. */
export function urlFaults({ url }: JsonObject): ParamFault[] {
  if (url === '' || isTemplate(url) || fixedHost(String(url))) return [];
  return [{ param: 'url', message: 'URL must be a full address that starts with http:// or https://.' }];
}

/** The host, unless an expression could still change it. */
export function fixedHost(url: string): string | undefined {
  const origin = /^https?:\/\/[^/\\?#]+/i.exec(url.trim())?.[0];
  return origin && !isTemplate(origin) && URL.canParse(origin) ? new URL(origin).host : undefined;
}
