import { builtinModules } from 'node:module';

/** Each may import only those before it. */
const LAYERS = [
  'lib/base/',
  'lib/browser/',
  'lib/node-kit/',
  'lib/workflow/',
  'lib/platform/',
  'lib/(nodes|connectors)/',
  'lib/catalogue/',
  'lib/engine/',
  'lib/features/',
  'lib/services/',
  '(lib/server|graphql|webmcp)/',
  'components/',
  'app/',
];

const SERVER = '^lib/(platform|engine|services)/|^(?!node_modules).*[/.]server[/.]';
const BROWSER = '^(components|lib/browser|node_modules/(react|react-dom|@xyflow))/';

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
const byValue = { dependencyTypesNot: ['type-only', 'type-import'] };

/** @type {import('dependency-cruiser').IConfiguration} */
export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, at) =>
      forbid(
        'layers',
        'A layer imports only those before it, types included.',
        { path: `^${layer}` },
        { path: LAYERS.slice(at + 1).map((later) => `^${later}`) },
      ),
    ),
    forbid('layers', 'All of lib/ lies in a layer.', {}, { path: '^lib/', pathNot: LAYERS }),
    forbid(
      'features-stand-alone',
      'A feature takes only types from another.',
      { path: '^lib/features/([^/]+)/' },
      { path: '^lib/features/', pathNot: '^lib/features/$1/', ...byValue },
    ),
    forbid(
      'no-server-code-in-browser',
      "A file whose path does not say 'server' may end up in the browser, so it takes only types from those that do.",
      { pathNot: SERVER },
      { path: [SERVER, `^(node:)?(${builtinModules.join('|')})$`], ...byValue },
    ),
    forbid(
      'no-browser-code-in-server',
      'The server renders nothing.',
      { path: SERVER },
      { path: BROWSER, ...byValue },
    ),
    forbid(
      'nodes-see-the-kit',
      'What a step may do comes through its context.',
      { path: '^lib/(nodes|connectors)/' },
      { path: '^lib/(browser|workflow|platform)/' },
    ),
    forbid(
      'engine-names-no-node',
      'Let the definition declare the fact, and read it from the catalogue that the engine is handed.',
      { path: '^lib/engine/' },
      { path: '^lib/(nodes|connectors|catalogue)/' },
    ),
    forbid(
      'resolvers-call-services',
      'Only services check permissions, so resolvers may not go round them.',
      { path: '^graphql/' },
      { path: ['^lib/(platform/db|engine)/', '^node_modules/(pg|drizzle-orm)/'], ...byValue },
    ),
    forbid('no-cycles', 'Move what both files need into a third.', {}, { circular: true, viaOnly: byValue }),
    forbid(
      'no-unresolved',
      'The import names no file and no installed package.',
      {},
      { couldNotResolve: true },
    ),
    forbid(
      'no-dev-packages-in-server',
      'The installed package has only `dependencies`.',
      { path: SERVER, pathNot: '\\.config\\.ts$' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], ...byValue },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(?!node_modules).*(\\.test\\.tsx?$|/testing/)' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
    },
  },
};
