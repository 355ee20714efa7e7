// The commands that every page has.
import { keepPreviousData } from '@tanstack/react-query';
import { ArrowRight, Plus, Workflow } from 'lucide-react';
import { useTheme } from 'next-themes';
import { THEMES } from '@/components/shell/themes';
import { useCan, useViewer } from '@/components/shell/viewer-context';
import { useNavigate } from '@/components/ui/navigation';
import { useSettled } from '@/components/ui/use-settled';
import { WorkflowMatches } from '@/graphql/operations/command-bar';
import { useGraphql } from '@/graphql/use-query';
import { pagesFor, pathTo } from '@/lib/base/terms/pages';
import { scoreOf } from './rank';
import type { PageCommand } from './use-commands';

const PAUSE_MS = 120;

export interface Entry extends PageCommand {
  /** For entries whose titles may be the same. */
  id?: string;
}

export function useAppCommands(): Entry[] {
  const { role } = useViewer();
  const { setTheme } = useTheme();
  const navigate = useNavigate();
  return [
    ...pagesFor(role).map(
      ({ id, title, path, personOnly }): Entry => ({
        title,
        group: 'Go to',
        icon: id === 'new-workflow' ? Plus : ArrowRight,
        personOnly,
        agent: 'safe',
        run: (intent) => navigate(path, intent),
      }),
    ),
    ...THEMES.map(
      ({ value, label, icon }): Entry => ({
        title: `${label} theme`,
        group: 'Appearance',
        icon,
        agent: 'safe',
        run: () => setTheme(value),
      }),
    ),
  ];
}

/** Searches the whole workspace once typing pauses. With no search, it gives those that changed last. */
export function useWorkflowMatches(search: string): { entries: Entry[]; isBusy: boolean; failure?: string } {
  const navigate = useNavigate();
  const destination = useCan('workflow:edit') ? 'builder' : 'workflow';
  const query = useSettled(search, PAUSE_MS);
  const { data, error, isFetching, isPlaceholderData } = useGraphql(
    WorkflowMatches,
    { query },
    { placeholderData: keepPreviousData },
  );
  const isBehind = query !== search || isPlaceholderData;
  const entries = (data?.workflows.items ?? [])
    // Enter must not open what only an earlier search found.
    .filter(({ name, description }) => !isBehind || scoreOf({ title: name, group: description }, search) > 0)
    .map(
      ({ id, name, project }): Entry => ({
        id,
        title: name,
        group: 'Workflows',
        detail: project.name,
        icon: Workflow,
        agent: 'safe',
        run: (intent) => navigate(pathTo(destination, id), intent),
      }),
    );
  return { entries, isBusy: isBehind || isFetching, failure: error?.message };
}
