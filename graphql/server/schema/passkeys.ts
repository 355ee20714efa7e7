import { defaultFieldResolver, type GraphQLSchema } from 'graphql';
import { browserWriteOf } from '@/lib/server/auth/requests';
import type { Context } from './builder';

/** Tells each mutation's service what a passkey would vouch for: that field, with those arguments. */
export function withPasskeys(schema: GraphQLSchema): GraphQLSchema {
  for (const field of Object.values(schema.getMutationType()?.getFields() ?? {})) {
    const { name, extensions, resolve = defaultFieldResolver } = field;
    if (!extensions.passkey) throw new Error(`The mutation ${name} must declare when it needs a passkey.`);
    field.resolve = (source, args, context: Context, info) => {
      const browserWrite = browserWriteOf(context.request, args, context.config, name);
      return resolve(source, args, { ...context, browserWrite }, info);
    };
  }
  return schema;
}
