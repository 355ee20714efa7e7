import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download } from '@/components/ui/download';
import { MenuItem } from '@/components/ui/menu';
import type { WorkflowDocument } from '@/lib/workflow/document';
import { writeWorkflowFile } from '@/lib/workflow/file';

/** The document is asked for at the click, so that a menu need not follow every edit. */
export function ExportItem({ getDocument }: { getDocument(): WorkflowDocument }): ReactNode {
  function save(): void {
    const { name, text } = writeWorkflowFile(getDocument());
    download(name, text);
  }
  return (
    <MenuItem agent="needs-user" onAction={save}>
      <Download /> Export as JSON
    </MenuItem>
  );
}
