import { createJSONStorage, persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';

/** The person's switch for this tab. It is kept over a reload, which an agent can cause. */
export const pauseSwitch = createStore<{ paused: boolean }>()(
  persist((): { paused: boolean } => ({ paused: false }), {
    name: 'flowgrid.agents',
    storage: createJSONStorage(() => sessionStorage),
  }),
);
