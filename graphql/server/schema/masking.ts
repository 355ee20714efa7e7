// The one place where secrets leave the API's answers, and return to the documents that it is sent.
// It goes by a field's type, so a new field is covered without saying so.

import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
  getNamedType,
  isObjectType,
} from 'graphql';
import { AppError } from '@/lib/base/errors';
import { MAX_JSON_DEPTH, nestsTooDeep } from '@/lib/base/json';
import { catalogue } from '@/lib/catalogue/catalogue';
import { concealIn, holdsMask, mapTexts } from '@/lib/node-kit/secrets/conceal';
import { concealerOf, readVaultMask, type VaultMask } from '@/lib/platform/vault/vault-mask';
import { maskTexts, unmaskDocument } from '@/lib/services/vault/masking';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { hideSecrets } from '@/lib/workflow/secrets/hide-in-workflow';
import { builder, type Context } from './builder';

type Field = GraphQLField<unknown, Context, Record<string, unknown>>;
type Hide = (value: unknown, mask: VaultMask, isKey: boolean) => unknown;

/** Their text comes from runs. Other text is what people typed and may edit, so they get it as it is. */
const RUN_TEXT =
  /^(Step|StepError|FailedAttempt|Failure|ItemField|ItemFile|ItemOrigin|RunMatch|ParameterPreview|Approval|ApprovalItem|TracedItem|AppRun|AppPreview|MissingField)$/;

builder.queryField('maskTexts', (t) =>
  t.stringList({
    nullable: { list: false, items: true },
    description:
      "Each text with [secret] for the vault's values and for known tokens, or null if it has none.",
    args: { texts: t.arg.stringList({ required: true }) },
    resolve: (_, args, context) => maskTexts(context, args),
  }),
);

export function withMasking(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith('__')) continue;
    for (const field of Object.values<Field>(type.getFields())) {
      if (field.args.some((arg) => getNamedType(arg.type).name === 'WorkflowDocument'))
        unmaskArguments(field, type.name === 'Mutation');
      if (type.name === 'Query' || type.name === 'Mutation') maskRefusals(field);
      const result = getNamedType(field.type).name;
      // A file is masked as it is read.
      if (field.name === 'fileContent') continue;
      if (result === 'WorkflowDocument') maskResult(field, hideInDocument, false);
      else if (result === 'JSON' || result === 'AppView') maskResult(field, hideInData, true);
      else if (result === 'String') maskResult(field, hideInData, RUN_TEXT.test(type.name));
    }
  }
  return schema;
}

/** A person sees a token that a run was given, which they need to find a fault. */
const hideInData: Hide = (value, mask, isKey) =>
  isKey ? concealIn(value, concealerOf(mask)) : mapTexts(value, (text) => mask.all.mask(text));

const hideInDocument: Hide = (document, mask) =>
  hideSecrets(catalogue, document as WorkflowDocument, concealerOf(mask));

function maskResult(field: Field, hide: Hide, forPeopleToo: boolean): void {
  const { resolve = defaultFieldResolver } = field;
  field.resolve = (source, args, context, info) => {
    const isKey = context.keyWorkspaceId !== undefined;
    const result = resolve(source, args, context, info);
    if (!isKey && !forPeopleToo) return result;
    return Promise.resolve(result).then(async (value) =>
      value == null ? value : hide(value, await vaultFor(context, info), isKey),
    );
  };
}

/** A refusal may quote the stored workflow. */
function maskRefusals(field: Field): void {
  const { resolve = defaultFieldResolver } = field;
  field.resolve = async (source, args, context, info) => {
    try {
      return await resolve(source, args, context, info);
    } catch (error) {
      if (context.keyWorkspaceId === undefined || !(error instanceof AppError)) throw error;
      const conceal = concealerOf(await vaultFor(context, info));
      throw new AppError(error.code, await concealIn(error.message, conceal), error);
    }
  };
}

const vaults = new WeakMap<object, Promise<VaultMask>>();

/** Read once for a request, and once for each event of a subscription. */
function vaultFor(context: Context, { rootValue }: GraphQLResolveInfo): Promise<VaultMask> {
  const answer = rootValue ?? context;
  const read = async () =>
    readVaultMask(
      context.db,
      context.keyring,
      context.keyWorkspaceId ?? (await context.actor()).workspace.id,
    );
  const vault = vaults.get(answer) ?? read();
  vaults.set(answer, vault);
  return vault;
}

function unmaskArguments(field: Field, isMutation: boolean): void {
  const { resolve = defaultFieldResolver } = field;
  field.resolve = async (source, given, context, info) => {
    const args = { ...given };
    const workflowId = args.workflowId ?? args.id;
    const isKey = context.keyWorkspaceId !== undefined;
    for (const name of ['document', 'restorePoint']) {
      const document = args[name];
      // The service refuses one that is too deep.
      if (nestsTooDeep(document, 2 * MAX_JSON_DEPTH) || !holdsMask(document)) continue;
      const forKey = isMutation ? 'strict' : 'preview';
      const use = isKey && name === 'document' ? forKey : 'lenient';
      args[name] = await unmaskDocument(context, { document, workflowId, use });
    }
    return resolve(source, args, context, info);
  };
}
