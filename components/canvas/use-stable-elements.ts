import { useMemo, useState } from 'react';
import { shallow } from 'zustand/shallow';

/** Maps models to React Flow's elements. An unchanged model keeps its element, and so is not drawn again. */
export function useStableElements<Model, Element extends { data?: Model }>(
  models: readonly Model[],
  keyOf: (model: Model) => string,
  toElement: (model: Model) => Element,
): Element[] {
  const [cache] = useState(() => ({ byKey: new Map<string, Element>(), elements: [] as Element[] }));
  return useMemo(() => {
    const entries = models.map((model): [string, Element] => {
      const key = keyOf(model);
      const known = cache.byKey.get(key);
      return [key, known && shallow(known.data, model) ? known : toElement(model)];
    });
    cache.byKey = new Map(entries);
    const elements = [...cache.byKey.values()];
    if (!shallow(elements, cache.elements)) cache.elements = elements;
    return cache.elements;
  }, [models, keyOf, toElement, cache]);
}
