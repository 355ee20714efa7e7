import { matchOpenPage, withoutWorkspace } from '@/lib/base/terms/pages';
import type { Data } from '@/lib/base/terms/tools';
import { quote } from '@/lib/base/text';
import { catalogue } from '@/lib/catalogue/catalogue';
import { describeConnection } from '@/lib/workflow/describe-changes';
import { diffDocuments } from '@/lib/workflow/diff';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { findProblems } from '@/lib/workflow/problems';
import { mountedCanvas, type OpenCanvas } from '../page/canvas';
import { pageHeading } from '../page/location';
import type { Answer } from '../result';
import { isMessage } from './accessible';
import { likelyButtons } from './likely-next';
import { type Entry, readPage } from './snapshot';

export interface Observation {
  path: string;
  entries: Entry[];
  canvas?: { open: OpenCanvas; document: WorkflowDocument };
}

export function observe(): Observation {
  const page = matchOpenPage(location.pathname)?.page;
  // An app's query holds its inputs, those that are hidden from agents too.
  const query = page?.record === 'app' ? '' : withoutWorkspace(location.search);
  const open = mountedCanvas.getState();
  return {
    canvas: open ? { open, document: open.read().document } : undefined,
    path: location.pathname + (query && `?${query}`),
    entries: page ? readPage() : [],
  };
}

const isDialog = ({ role }: Entry): boolean => role === 'dialog' || role === 'alertdialog';

/** What an action changed, so that a second snapshot is seldom needed. */
export function describeChange(
  before: Observation,
  after: Observation,
): Required<Pick<Answer, 'data' | 'lists'>> {
  const earlier = new Set(before.entries.map((entry) => JSON.stringify(entry)));
  const remaining = new Set(after.entries.map(({ ref }) => ref));
  const fresh = after.entries.filter((entry) => !earlier.has(JSON.stringify(entry)));
  const gone = before.entries.filter(({ ref }) => !remaining.has(ref));
  const said = (role: string) =>
    fresh
      .filter((entry) => entry.role === role)
      .map(({ name }) => name)
      .join(' | ') || undefined;

  const moved = after.path !== before.path;
  return {
    data: {
      changed: moved || fresh.length + gone.length > 0,
      ...(moved && { path: after.path, heading: pageHeading() }),
      dialog: fresh.find(isDialog)?.name,
      closedDialog: gone.find(isDialog)?.name,
      alert: said('alert'),
      toast: said('toast'),
      status: said('status'),
      ...describeRemoval(before.canvas, after.canvas),
    },
    lists: { controls: fresh.filter((entry) => !isMessage(entry.role) && !isDialog(entry)) },
  };
}

function describeRemoval(before: Observation['canvas'], after: Observation['canvas']): Data | undefined {
  if (!before || before.open !== after?.open) return undefined;
  const { nodes, connections } = diffDocuments(before.document, after.document);
  if (nodes.removed.length + connections.removed.length === 0) return undefined;
  return {
    removed: [
      ...nodes.removed.map(({ value }) => quote(value.name)),
      ...connections.removed.map(({ value }) => describeConnection(before.document, value)),
    ],
    connected: connections.added.map(({ value }) => describeConnection(after.document, value)),
    problemCount: findProblems(catalogue, after.document).length,
    buttons: likelyButtons(),
  };
}
