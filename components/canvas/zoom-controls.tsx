import { Panel, useReactFlow } from '@xyflow/react';
import { Maximize, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '@/components/ui/button';
import { FIT_VIEW, GLIDE } from './viewport';

export function ZoomControls(): ReactNode {
  const { zoomIn, zoomOut, fitView } = useReactFlow();
  return (
    <Panel position="bottom-left" className="flex rounded-lg border border-line bg-surface p-0.5 shadow-xs">
      <IconButton label="Zoom out" size="sm" agent="safe" onAction={() => void zoomOut(GLIDE)}>
        <Minus />
      </IconButton>
      <IconButton label="Zoom in" size="sm" agent="safe" onAction={() => void zoomIn(GLIDE)}>
        <Plus />
      </IconButton>
      <IconButton
        label="Fit to view"
        size="sm"
        agent="safe"
        onAction={() => void fitView({ ...FIT_VIEW, ...GLIDE })}
      >
        <Maximize />
      </IconButton>
    </Panel>
  );
}
