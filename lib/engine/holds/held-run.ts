import type { RunPlace } from '../run-driver';

export interface HeldRun extends RunPlace {
  id: string;
  callbackKey: string;
}
