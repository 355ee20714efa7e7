import { useOptionsStore, useViewportStore } from '@xyflow/react';
import { useLayoutEffect } from 'react';

const FAR_ZOOM = 0.25;

/**
 * From afar, cards show only their names. Painting icons and ports too small to see would take most of
 * each frame in a large workflow. It is done in CSS, so that zooming renders no card again.
 */
export function LevelOfDetail(): null {
  const canvas = useOptionsStore((state) => state.domNode);
  const isFar = useViewportStore(({ transform: [, , zoom] }) => zoom < FAR_ZOOM);
  useLayoutEffect(() => void canvas?.toggleAttribute('data-far', isFar), [canvas, isFar]);
  return null;
}
