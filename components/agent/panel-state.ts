import { create } from 'zustand';

export const useActivityPanelOpen = create<boolean>(() => false);

export function setActivityPanelOpen(isOpen: boolean): void {
  useActivityPanelOpen.setState(isOpen, true);
}
