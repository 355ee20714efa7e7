import { graphql } from '../tada';

export const CreateEnvironment = graphql(`
  mutation CreateEnvironment($name: String!) { createEnvironment(name: $name) { name } }
`);

export const SetEnvironmentApproval = graphql(`
  mutation SetEnvironmentApproval($name: String!, $required: Boolean!) {
    setEnvironmentApproval(name: $name, required: $required) { name }
  }
`);

export const SetEnvironmentProtection = graphql(`
  mutation SetEnvironmentProtection($name: String!, $isProtected: Boolean!) {
    setEnvironmentProtection(name: $name, isProtected: $isProtected) { name }
  }
`);

export const EnvironmentRemoval = graphql(`
  query EnvironmentRemoval($name: String!) {
    environmentRemoval(name: $name) { refusal variables secrets connections }
  }
`);

export const DeleteEnvironment = graphql(`
  mutation DeleteEnvironment($name: String!) { deleteEnvironment(name: $name) }
`);
