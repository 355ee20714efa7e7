import type { Operation } from './tada';

/** How code that runs in the browser and on the server alike reads data. */
export type Query = <Result, Variables extends object>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
) => Promise<Result>;
