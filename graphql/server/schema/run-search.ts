import { RUN_SEARCH } from '@/lib/base/limits';
import { type RunMatch, type RunSearch, searchRuns } from '@/lib/services/runs/search';
import { builder, objectType, pagingArgs } from './builder';
import { Run, runFilterArgs } from './runs';

const Match = objectType<RunMatch>('RunMatch', (t) => ({
  run: t.expose('run', { type: Run }),
  step: t.exposeInt('step', {
    nullable: true,
    description: 'The first that has the value. Null before any step.',
  }),
  nodeName: t.exposeString('nodeName', { nullable: true }),
  field: t.exposeString('field', { description: 'Its dotted name in the item.' }),
  excerpt: t.exposeString('excerpt'),
  nextOffset: t.exposeInt('nextOffset', { description: 'Goes on after this run.' }),
}));

const Search = objectType<RunSearch>('RunSearch', (t) => ({
  matches: t.expose('matches', { type: [Match] }),
  searched: t.exposeInt('searched', { description: 'How many runs this request read.' }),
  backTo: t.expose('backTo', {
    type: 'DateTime',
    nullable: true,
    description: 'When the oldest of them started.',
  }),
  tooLarge: t.exposeIDList('tooLarge', {
    description: 'The runs with no match that were read only in part.',
  }),
  nextOffset: t.exposeInt('nextOffset', { nullable: true, description: 'Null once the oldest run is read.' }),
}));

builder.queryField('searchRuns', (t) =>
  t.service(searchRuns, Search, {
    description: `Runs with a value in their items, newest first. It stops after ${RUN_SEARCH.seconds} seconds, and offset counts runs read, not matches.`,
    args: {
      contains: t.arg.string({
        required: true,
        description: 'A text or a number, or a part of one, in any case. No secret is found.',
      }),
      ...runFilterArgs,
      ...pagingArgs,
    },
  }),
);
