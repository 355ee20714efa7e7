import type { ReactNode } from 'react';
import { useViewer } from '@/components/shell/viewer-context';
import { Select } from '@/components/ui/select';
import { useUrlFilters } from '@/components/ui/use-url-filters';

const ALL = 'all';

/** The project that the list's address names, else the current one. Undefined for all projects. */
export function useListedProjectId(): string | undefined {
  const { project, projects } = useViewer();
  const { params } = useUrlFilters();
  // Whoever asks what uses something wants to miss none.
  const wanted = params.get('project') ?? (params.get('uses') ? ALL : null);
  if (wanted === ALL || projects.length === 1) return undefined;
  return (projects.find(({ id }) => id === wanted) ?? project).id;
}

export function ProjectFilter(): ReactNode {
  const { projects } = useViewer();
  const { setFilters } = useUrlFilters();
  const listedId = useListedProjectId();
  if (projects.length === 1) return null;
  return (
    <Select
      agent="safe"
      aria-label="Project"
      className="w-40"
      options={[
        { value: ALL, label: 'All projects' },
        ...projects.map(({ id, name }) => ({ value: id, label: name })),
      ]}
      value={listedId ?? ALL}
      onValue={(project) => setFilters({ project })}
    />
  );
}
