import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/card';
import { JsonView } from '@/components/ui/json-view';
import { Loaded } from '@/components/ui/loaded';
import { RunFailedStep } from '@/graphql/operations/inspector';
import type { ResultOf } from '@/graphql/tada';
import { useGraphql } from '@/graphql/use-query';
import { isJsonObject, type Json, type JsonObject, stringifyJson } from '@/lib/base/json';
import { MAX_PREVIEW_LENGTH } from '@/lib/base/limits';
import { listSome, plural, shorten } from '@/lib/base/text';

type FailedStep = NonNullable<ResultOf<typeof RunFailedStep>['run']['failedStep']>;

/** The item that a step failed for, beside the step's parameters as they were for it. */
export function FailingItem({ runId }: { runId: string }): ReactNode {
  const query = useGraphql(RunFailedStep, { run: runId }, { refetchOnWindowFocus: false });
  const failed = query.data?.run.failedStep;
  if (failed === null) return null;
  return (
    <Card title="What the step was given" aside={failed && whichItem(failed)}>
      <Loaded query={query}>{() => failed && <Sides {...failed} />}</Loaded>
    </Card>
  );
}

function whichItem({ itemIndex, itemCount }: FailedStep): string {
  if (itemCount === 0) return 'No item';
  if (itemIndex === null) return `The first of ${plural(itemCount, 'item')}, which failed as a whole`;
  return `Item ${(itemIndex + 1).toLocaleString('en')} of ${itemCount.toLocaleString('en')}`;
}

function Sides({ step, item, origins: [from, ...earlier], params }: FailedStep): ReactNode {
  return (
    <div className="grid @3xl:auto-cols-fr @3xl:grid-flow-col grid-cols-1 @3xl:grid-cols-none @3xl:divide-x @max-3xl:divide-y">
      {item !== null && (
        <Side title={from ? `The item, from ${from.nodeName}` : 'The item'}>
          {earlier.map(({ step, nodeName, fields }) => (
            <p key={step} className="wrap-anywhere mb-1.5 text-muted text-xs">
              At {nodeName} it also had <span className="font-mono">{listSome(fields)}</span>
            </p>
          ))}
          <JsonView value={item} />
        </Side>
      )}
      {params && (
        <Side title="Parameters, as resolved">
          <Params params={params} atFault={step.error?.param} />
        </Side>
      )}
    </div>
  );
}

function Side({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section
      aria-label={title}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      className="max-h-64 overflow-y-auto px-4 py-3 -outline-offset-2"
    >
      <h3 className="mb-1.5 truncate font-medium text-faint text-xs">{title}</h3>
      {children}
    </section>
  );
}

function Params({
  params,
  atFault,
}: {
  params: NonNullable<FailedStep['params']>;
  atFault?: string | null;
}): ReactNode {
  const expressions = params.expressions as JsonObject;
  const rows = Object.entries(params.values as JsonObject).flatMap(([name, value]) =>
    rowsOf(name, value, expressions),
  );
  if (rows.length === 0) return <p className="text-muted text-xs">All have their defaults.</p>;
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1.5 font-mono text-xs leading-5">
      {rows.map(([path, value]) => (
        <div key={path} className="contents">
          <dt
            className={clsx('wrap-anywhere', path === atFault ? 'font-semibold text-danger' : 'text-muted')}
          >
            {path}
          </dt>
          <dd className="wrap-anywhere whitespace-pre-wrap">
            {params.unresolved.includes(path) ? (
              <Badge tone={path === atFault ? 'danger' : undefined} className="font-sans">
                {path === atFault ? 'Failed' : 'Not resolved'}
              </Badge>
            ) : value === '' ? (
              <Badge className="font-sans">Empty</Badge>
            ) : (
              asText(value)
            )}
            {Object.hasOwn(expressions, path) && (
              <p className="text-faint">{asText(expressions[path] ?? null)}</p>
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** A list's cells each get a row, since each may have an expression of its own. */
function rowsOf(path: string, value: Json, expressions: JsonObject): [path: string, value: Json][] {
  const isList = Array.isArray(value) && value.length > 0 && value.every(isJsonObject);
  if (!isList || Object.hasOwn(expressions, path)) return [[path, value]];
  return value.flatMap((row, index) =>
    Object.entries(row).flatMap(([name, cell]) => rowsOf(`${path}.${index}.${name}`, cell, expressions)),
  );
}

const asText = (value: Json): string =>
  shorten(typeof value === 'string' ? value : stringifyJson(value), MAX_PREVIEW_LENGTH);
