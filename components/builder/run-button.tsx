import { ChevronDown, Play, TextCursorInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useCommands } from '@/components/command-bar/use-commands';
import { Button } from '@/components/ui/button';
import { Menu, MenuItem, MenuLabel, MenuSeparator } from '@/components/ui/menu';
import { useAction } from '@/components/ui/use-action';
import { RunDialog } from '@/components/workflows/run-dialog';
import { catalogue } from '@/lib/catalogue/catalogue';
import { triggersInUse } from '@/lib/workflow/nodes';
import { testTriggerOf } from '@/lib/workflow/triggers';
import { useBuilder, useBuilderState } from './builder-context';
import { runCommand } from './commands';

export function RunButton(): ReactNode {
  const open = useBuilder();
  const [asksForInput, setAsksForInput] = useState(false);
  const triggers = useBuilderState(useShallow(({ document }) => triggersInUse(catalogue, document)));
  const usual = useBuilderState(({ document }) => testTriggerOf(catalogue, document)?.id);
  const [chosen, choose] = useState<string>();
  const trigger = triggers.find(({ id }) => id === chosen)?.id;
  const { agent, onAction } = runCommand(open, { trigger });
  const { run, pending } = useAction(onAction);
  const arrival = useBuilderState((state) => state.arrival);
  const askForInput = () => setAsksForInput(true);
  useCommands([
    { title: 'Run', group: 'Workflow', icon: Play, keys: ['Mod+Enter'], agent, run },
    { title: 'Run with input', group: 'Workflow', icon: TextCursorInput, agent: 'safe', run: askForInput },
  ]);
  return (
    <div className="flex gap-px">
      <Button
        variant="primary"
        title="Tests the draft on the canvas, not the live version. Its effects are real."
        className="rounded-r-none max-sm:px-2"
        agent={agent}
        pending={pending}
        record={String(arrival?.from.revision)}
        onAction={run}
      >
        <Play className="max-sm:hidden" /> Run
      </Button>
      <Menu
        trigger={
          <Button variant="primary" square aria-label="More ways to run" className="w-6! rounded-l-none">
            <ChevronDown />
          </Button>
        }
      >
        <MenuItem agent="safe" onAction={askForInput}>
          <TextCursorInput /> Run with input
        </MenuItem>
        {triggers.length > 1 && (
          <>
            <MenuSeparator />
            <MenuLabel>Start at</MenuLabel>
            {triggers.map(({ id, name }) => (
              <MenuItem key={id} agent="safe" checked={id === (trigger ?? usual)} onAction={() => choose(id)}>
                <span className="max-w-56 truncate">{name}</span>
              </MenuItem>
            ))}
          </>
        )}
      </Menu>
      <RunDialog
        open={asksForInput}
        onClose={() => setAsksForInput(false)}
        title="Run with input"
        agent={(input) => runCommand(open, { input, trigger }).agent()}
        onRun={(input, intent) => runCommand(open, { input, trigger }).onAction(intent)}
      />
    </div>
  );
}
