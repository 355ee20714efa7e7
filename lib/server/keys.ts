import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { StartupError } from './startup-error';

const key = z
  .string()
  .min(32)
  .default(() => randomBytes(32).toString('base64url'));

/** To add a key, name it here: the next start makes it and keeps the others. */
const keysSchema = z.object({ authSecret: key });

export type Keys = z.output<typeof keysSchema>;

/** Reads this installation's secrets and makes the missing ones. The caller holds the data folder's lock. */
export function loadKeys(dataDir: string): Keys {
  const file = join(dataDir, 'keys.json');
  const stored = existsSync(file) ? readFileSync(file, 'utf8') : '{}';
  const keys = parseKeys(stored, file);
  const complete = `${JSON.stringify(keys, null, 2)}\n`;
  if (complete !== stored) {
    writeFileSync(`${file}.new`, complete, { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return keys;
}

function parseKeys(text: string, file: string): Keys {
  try {
    // Loose, so that going back to an older release keeps the keys of a newer one.
    return keysSchema.loose().parse(JSON.parse(text));
  } catch (cause) {
    throw new StartupError(`${file} is damaged. Restore it from a backup.`, { cause });
  }
}
