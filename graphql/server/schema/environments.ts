import {
  type Activation,
  type Environment,
  GAP_KINDS,
  type Gap,
  MAX_ENVIRONMENTS,
} from '@/lib/base/terms/environments';
import { listGaps } from '@/lib/services/environments/gaps';
import {
  createEnvironment,
  deleteEnvironment,
  getEnvironmentRemoval,
  listEnvironments,
  type Removal,
  setEnvironmentApproval,
  setEnvironmentProtection,
} from '@/lib/services/environments/manage';
import { promoteWorkflow } from '@/lib/services/workflows/activation';
import { builder, objectType } from './builder';
import { Workflow } from './workflows';

const EnvironmentType = objectType<Environment>('Environment', (t) => ({
  name: t.exposeString('name'),
  requiresApproval: t.exposeBoolean('requiresApproval', {
    description: 'What is active there changes only through an ActivationRequest.',
  }),
  isProtected: t.exposeBoolean('isProtected', {
    description: "What a signed-in browser does there needs the person's passkey.",
  }),
}));

const ActivationType = objectType<Activation>('Activation', (t) => ({
  environment: t.exposeString('environment'),
  version: t.exposeInt('version'),
}));

builder.objectField(Workflow, 'activations', (t) =>
  t.expose('activations', { type: [ActivationType], description: 'Where it is active, with which version.' }),
);

const RemovalType = objectType<Removal>('EnvironmentRemoval', {
  description: 'How many records would be deleted with an environment.',
  fields: (t) => ({
    refusal: t.exposeString('refusal', { nullable: true, description: 'Why it cannot be deleted.' }),
    variables: t.exposeInt('variables'),
    secrets: t.exposeInt('secrets'),
    connections: t.exposeInt('connections'),
  }),
});

const GapKind = builder.enumType('EnvironmentGapKind', { values: GAP_KINDS });

const GapType = objectType<Gap>('EnvironmentGap', {
  description: 'Something that a document needs, and an environment lacks.',
  fields: (t) => ({
    kind: t.expose('kind', { type: GapKind }),
    message: t.exposeString('message'),
    privateName: t.exposeString('privateName', {
      nullable: true,
      description: "A connection's or, for an admin, a secret's. The message leaves it out.",
    }),
    blocks: t.exposeBoolean('blocks', { description: 'Activation there is refused.' }),
  }),
});

builder.queryFields((t) => ({
  environments: t.service(listEnvironments, [EnvironmentType], {
    description: 'Oldest first, but production last.',
  }),
  environmentRemoval: t.service(getEnvironmentRemoval, RemovalType, {
    args: { name: t.arg.string({ required: true }) },
  }),
  environmentGaps: t.service(listGaps, [GapType], {
    args: {
      workflowId: t.arg.id(),
      document: t.arg({ type: 'WorkflowDocument', required: true }),
      environment: t.arg.string(),
      from: t.arg.string({ description: 'The source of a promotion, whose secrets are compared.' }),
    },
  }),
}));

builder.mutationFields((t) => {
  const name = t.arg.string({ required: true });
  return {
    createEnvironment: t.service(createEnvironment, EnvironmentType, {
      description: `A workspace has at most ${MAX_ENVIRONMENTS}.`,
      args: { name },
    }),
    deleteEnvironment: t.service(deleteEnvironment, 'String', {
      description: 'With its variables, secrets and connections. CONFLICT while workflows use it.',
      args: { name },
    }),
    setEnvironmentApproval: t.service(setEnvironmentApproval, EnvironmentType, {
      args: { name, required: t.arg.boolean({ required: true }) },
    }),
    setEnvironmentProtection: t.service(setEnvironmentProtection, EnvironmentType, {
      args: { name, isProtected: t.arg.boolean({ required: true }) },
    }),
    promoteWorkflow: t.service(promoteWorkflow, Workflow, {
      description: 'Activates, in one environment, the version that is active in another.',
      args: {
        id: t.arg.id({ required: true }),
        from: t.arg.string({ required: true }),
        to: t.arg.string({ description: 'production by default.' }),
        expectedVersion: t.arg.int({ description: 'CONFLICT when the source has another version.' }),
        expectedActiveVersion: t.arg.int({ description: 'The same for the target; 0 stands for none.' }),
      },
    }),
  };
});
