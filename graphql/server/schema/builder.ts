import SchemaBuilder, { type ObjectFieldsShape } from '@pothos/core';
import type { PasskeyNeed } from '@/lib/services/passkeys/guard';
import './service-field';
import { GraphQLError, Kind, type ValueNode, valueFromASTUntyped } from 'graphql';
import { z } from 'zod';
import { readNumber } from '@/lib/base/json';
import { MAX_PAGE_SIZE } from '@/lib/base/limits';
import { type Permission, ROLES } from '@/lib/base/terms/permissions';
import type { Scope } from '@/lib/base/terms/scopes';
import { CHANNELS } from '@/lib/base/terms/statuses';
import type { AppView } from '@/lib/nodes/app/protocol';
import type { Mailer } from '@/lib/platform/mail/mailer';
import type { Config } from '@/lib/server/config';
import type { Person } from '@/lib/services/accounts/person';
import type { CursorPage, PageInfo } from '@/lib/services/cursors';
import type { Page } from '@/lib/services/inputs';
import type { RunUpdate } from '@/lib/services/runs/updates';
import type { Caller } from '@/lib/services/service';
import type { WorkflowDocument } from '@/lib/workflow/document';
import type { RunEvent } from '../run-streams';

export type Context = Pick<Caller, keyof Caller> & {
  config: Config;
  request: Request;
  mailer: Mailer;
  /** Throws UNAUTHENTICATED, or FORBIDDEN for an API key. */
  person(): Promise<Person>;
  /** Calls `read` whenever the run may have changed, each time with the caller's rights as they are then. */
  followRun(runId: string, read: () => Promise<RunUpdate | null>): AsyncIterable<RunEvent>;
  /** The person or API key that posted to the endpoint. Their idempotency keys are their own. */
  callerId?: string | null;
  /** Only with an API key. */
  scopes?: readonly Scope[];
  /** Only with an API key that is used on the API itself. Such a caller reads no typed secret. */
  keyWorkspaceId?: string;
};

export function originOf({ config, request }: Context): string {
  return config.publicUrl ?? new URL(request.url).origin;
}

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** What a nested field needs beyond its parent. An API key is checked for it before anything runs. */
    permission?: Permission;
    /** When a mutation needs a passkey, as its service declares. A schema with one that lacks it does not load. */
    passkey?: PasskeyNeed;
  }
}

export const builder = new SchemaBuilder<{
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string };
    DateTime: { Input: Date; Output: Date | string };
    AppView: { Input: unknown; Output: AppView };
    JSON: { Input: unknown; Output: unknown };
    WorkflowDocument: { Input: unknown; Output: WorkflowDocument };
  };
}>({ defaultFieldNullability: false });

builder.queryType({});
builder.mutationType({});

const isoMoment = z.iso.datetime({ offset: true });

builder.scalarType('DateTime', {
  description: 'ISO 8601 with a zone, such as 2026-01-31T09:30:00Z.',
  serialize: (date) => new Date(date).toISOString(),
  parseValue(text) {
    const parsed = isoMoment.safeParse(text);
    if (!parsed.success)
      throw new GraphQLError('Expected a time with its zone, such as 2026-01-31T09:30:00Z.');
    return new Date(parsed.data);
  },
});

/** JSON that is written into the query itself, with every digit of its integers. */
function readLiteral(node: ValueNode, variables?: Record<string, unknown> | null): unknown {
  if (node.kind === Kind.INT) return readNumber(node.value);
  if (node.kind === Kind.LIST) return node.values.map((value) => readLiteral(value, variables));
  if (node.kind !== Kind.OBJECT) return valueFromASTUntyped(node, variables);
  return Object.fromEntries(
    node.fields.map(({ name, value }) => [name.value, readLiteral(value, variables)]),
  );
}

const asGiven = { parseValue: (value: unknown) => value, parseLiteral: readLiteral };

builder.scalarType('JSON', { description: 'Any JSON value.', serialize: (value) => value, ...asGiven });

builder.scalarType('WorkflowDocument', {
  description: 'A workflow as JSON: formatVersion, name, description, nodes and connections.',
  serialize: (document) => document,
  ...asGiven,
});

type RowRef<Row> = ReturnType<typeof builder.objectRef<Row>>;
type FieldsOf<Row> = ObjectFieldsShape<typeof builder.$inferSchemaTypes, Row>;

export function objectType<Row>(
  name: string,
  shape: FieldsOf<Row> | { description: string; fields: FieldsOf<Row> },
): RowRef<Row> {
  const type = builder.objectRef<Row>(name);
  builder.objectType(type, typeof shape === 'function' ? { fields: shape } : shape);
  return type;
}

export const RoleEnum = builder.enumType('Role', { values: ROLES });

export const ChannelEnum = builder.enumType('Channel', {
  description: "Who acted in the person's name.",
  values: CHANNELS,
});

export const idArg = builder.args((t) => ({ id: t.id({ required: true }) }));

export const pagingArgs = builder.args((t) => ({
  limit: t.int({ description: `From 1 to ${MAX_PAGE_SIZE}; 50 by default.` }),
  offset: t.int(),
}));

export const cursorArgs = {
  ...pagingArgs,
  ...builder.args((t) => ({ after: t.string({ description: 'The endCursor of the page before.' }) })),
};

export const PageInfoType = objectType<PageInfo>('PageInfo', (t) => ({
  endCursor: t.exposeString('endCursor', {
    nullable: true,
    description: 'Pass it as `after` for the next page. Null on an empty page.',
  }),
  hasNextPage: t.exposeBoolean('hasNextPage'),
}));

export function pageType<Row, Shape extends Page<Row> = Page<Row>>(
  name: string,
  row: RowRef<Row>,
): RowRef<Shape> {
  return objectType<Shape>(name, (t) => ({
    items: t.field({ type: [row], resolve: ({ items }) => items as never }),
    nextOffset: t.int({
      nullable: true,
      description: 'Null on the last page.',
      resolve: ({ nextOffset }) => nextOffset,
    }),
  }));
}

/** A page of a list that also takes `cursorArgs`. */
export function cursorPageType<Row, Shape extends CursorPage<Row> = CursorPage<Row>>(
  name: string,
  row: RowRef<Row>,
): RowRef<Shape> {
  const page = pageType<Row, Shape>(name, row);
  builder.objectField(page, 'pageInfo', (t) =>
    t.field({ type: PageInfoType, resolve: ({ pageInfo }) => pageInfo }),
  );
  return page;
}

/** An object type that is an id and a name. */
export function namedType(name: string): RowRef<{ id: string; name: string }> {
  return objectType(name, (t) => ({ id: t.exposeID('id'), name: t.exposeString('name') }));
}
