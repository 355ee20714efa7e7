import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type EmbeddedDatabase, startEmbeddedDatabase } from '@/lib/db/embedded';
import { packageRoot } from '@/lib/server/package-root';

/** A real, empty embedded database in a temporary folder, which `stop` removes. */
export async function startTestDatabase(): Promise<EmbeddedDatabase> {
  const folder = await mkdtemp(join(tmpdir(), 'flowgrid-db-'));
  await copyEmptyDatabase(folder);
  const database = await startEmbeddedDatabase(folder);
  return {
    url: database.url,
    async stop() {
      await database.stop();
      await rm(folder, { recursive: true });
    },
  };
}

/** Making a database takes several seconds, so it is done once per PGlite version and then copied. */
export async function copyEmptyDatabase(folder: string): Promise<void> {
  const { dependencies } = JSON.parse(await readFile(join(packageRoot, 'package.json'), 'utf8'));
  const version = dependencies['@electric-sql/pglite'];
  const template = join(packageRoot, 'node_modules/.cache/flowgrid', `empty-database-${version}`);
  if (!existsSync(template)) await makeTemplate(template);
  await cp(template, folder, { recursive: true });
}

async function makeTemplate(template: string): Promise<void> {
  await mkdir(dirname(template), { recursive: true });
  const draft = await mkdtemp(`${template}-`);
  await (await startEmbeddedDatabase(draft)).stop();
  // The rename fails when another test process got there first.
  await rename(draft, template).catch(() => rm(draft, { recursive: true }));
}
