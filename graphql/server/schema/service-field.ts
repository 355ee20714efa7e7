// Adds `t.service` to Pothos, in the way that its plugins add methods.
import * as pothos from '@pothos/core';
import type { PasskeyNeed } from '@/lib/services/passkeys/guard';

interface Options<Nullable> {
  description?: string;
  args?: pothos.InputFieldMap;
  nullable?: Nullable;
}

declare global {
  namespace PothosSchemaTypes {
    interface RootFieldBuilder<Types extends pothos.SchemaTypes, ParentShape, Kind extends pothos.FieldKind> {
      /** A field that hands its arguments to a service, which checks them and the caller's rights. */
      service<Type extends pothos.TypeParam<Types>, Nullable extends boolean = false>(
        service: ((
          context: Types['Context'],
          args: unknown,
        ) => Promise<NoInfer<pothos.ShapeFromTypeParam<Types, Type, Nullable>>>) &
          (Kind extends 'Mutation' ? { passkey: PasskeyNeed } : unknown),
        type: Type,
        options?: Options<Nullable>,
      ): pothos.FieldRef<Types, unknown, Kind>;
    }
  }
}

type Builder = PothosSchemaTypes.RootFieldBuilder<pothos.SchemaTypes, unknown>;

(pothos.RootFieldBuilder.prototype as Builder).service = function (this: Builder, service, type, options) {
  const resolve = (_: unknown, args: unknown, context: object) => service(context, args);
  const extensions = 'passkey' in service ? { passkey: service.passkey } : {};
  return this.field({ ...options, type, resolve, extensions } as never);
};
