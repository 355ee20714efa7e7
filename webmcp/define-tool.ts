import { z } from 'zod';
import type { Query } from '@/graphql/api';
import type { Operation } from '@/graphql/tada';
import type { JsonObject } from '@/lib/base/json';
import type { Permission } from '@/lib/base/terms/permissions';
import type { Effect } from '@/lib/base/terms/tools';
import { quote } from '@/lib/base/text';
import { portableSchema } from '@/lib/base/tool-schema';
import type { Intent } from '@/lib/browser/intent';
import type { CanvasStep } from '@/lib/features/builder/canvas';
import type { Conceal } from '@/lib/node-kit/secrets/conceal';
import type { Proposal } from './gate/proposal';
import type { Answer } from './result';

/** One call of a tool, and all that the tool may do. */
export interface Call {
  signal: AbortSignal;
  /** Carries this call's approval, if it has one, to whatever the call sets off. */
  intent: Intent;
  query: Query;
  /** Every result is masked anyway. Text that is to be cut, searched or worked on needs it first. */
  conceal: Conceal;
  mutate<Result, Variables extends object>(
    operation: Operation<Result, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Result>;
  /** Resolves once the person has allowed the proposal and it still holds. */
  confirm<Proposed extends Proposal>(propose: () => Proposed | Promise<Proposed>): Promise<Proposed>;
  /** Waits for the work tracked on `intent`, and throws its first failure. */
  finishWork(): Promise<void>;
  /** Improves on what the person's activity list says of this call. */
  report(update: { activity?: string; undoable?: CanvasStep }): void;
}

export interface Declaration<Input extends z.ZodObject> {
  name: string;
  title: string;
  description: string;
  /** The fields of its result, for the reference. */
  gives: string;
  input: Input;
  /** Shown to agents in place of the schema of `input`, when only the open page knows it. `run` then enforces it. */
  pageSchema?: Record<string, unknown>;
  /** Its nested fields are those of other tools, which describe them. */
  briefSchema?: true;
  permission: Permission;
  /** By argument: what a call that gives it needs as well. */
  alsoNeeds?: Record<string, Permission>;
  /** The API alone, any page, an editable builder, or a published app that is open to agents. */
  needs: 'api' | 'page' | 'canvas' | 'app';
  returnsUserText: boolean;
  /** It makes something new, and neither changes nor removes what is there. */
  onlyAdds?: true;
  /** The call in plain words, for the person. */
  activity(input: z.output<Input>): string;
}

export interface Tool extends Omit<Declaration<z.ZodObject>, 'activity'> {
  effect: Effect;
  activity(input: unknown): string;
  run(input: unknown, call: Call): Promise<Answer>;
}

export function defineTool<Input extends z.ZodObject>(
  tool: Declaration<Input> & {
    effect: Exclude<Effect, 'consequential'>;
    run(input: z.output<Input>, call: Call): Promise<Answer>;
  },
): Tool {
  return tool as Tool;
}

/** `run` cannot be reached but through the person's approval of what `propose` says. */
export function defineConsequentialTool<Input extends z.ZodObject, Proposed extends Proposal>({
  propose,
  run,
  ...tool
}: Declaration<Input> & {
  propose(query: Query, input: z.output<Input>): Promise<Proposed>;
  run(input: z.output<Input>, call: Call, approved: Proposed): Promise<Answer>;
}): Tool {
  async function runOnceAllowed(input: z.output<Input>, call: Call): Promise<Answer> {
    const approved = await call.confirm(async () => {
      const proposal = await propose(call.query, input);
      if (proposal.record)
        call.report({ activity: `${tool.activity(input)}: ${quote(proposal.record.name)}` });
      return proposal;
    });
    return run(input, call, approved);
  }
  return { ...tool, effect: 'consequential', run: runOnceAllowed } as Tool;
}

export interface ToolDescriptor {
  name: string;
  title: string;
  description: string;
  inputSchema: object;
  annotations: { readOnlyHint: boolean; consequentialHint: boolean; untrustedContentHint: boolean };
}

/** The tool as an agent sees it. */
export function describeTool({
  name,
  title,
  description,
  input,
  pageSchema,
  briefSchema,
  effect,
  returnsUserText,
}: Tool): ToolDescriptor {
  const schema =
    pageSchema ??
    z.toJSONSchema(input, {
      io: 'input',
      override({ jsonSchema, path }) {
        // No model needs to be told of the rules that only keep out control characters and absurd sizes.
        delete jsonSchema.pattern;
        delete jsonSchema.maxLength;
        if (Number(jsonSchema.maximum) > 1e9) delete jsonSchema.maximum;
        if (briefSchema && path.length > 2) delete jsonSchema.description;
      },
    });
  const inputSchema = portableSchema(schema as JsonObject);
  const annotations = {
    readOnlyHint: effect === 'read',
    consequentialHint: effect === 'consequential',
    untrustedContentHint: returnsUserText,
  };
  return { name, title, description, inputSchema, annotations };
}

export type BriefDescriptor = Omit<ToolDescriptor, 'annotations'> & {
  annotations: Partial<ToolDescriptor['annotations']>;
};

/** For WebMCP, where a hint that is left out is false. A model reads every byte of this in every turn. */
export function describeBriefly(tool: Tool): BriefDescriptor {
  const { annotations, ...rest } = describeTool(tool);
  return {
    ...rest,
    annotations: Object.fromEntries(Object.entries(annotations).filter(([, isSet]) => isSet)),
  };
}
