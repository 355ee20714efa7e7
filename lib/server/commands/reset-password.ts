import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { AppError } from '@/lib/base/errors';
import { connectDatabase, migrateDatabase } from '@/lib/platform/db/client';
import { joinEmbeddedDatabase } from '@/lib/platform/db/embedded';
import { createLogger } from '@/lib/platform/log';
import { StartupError } from '@/lib/platform/startup-error';
import { resetPasswordByCommand } from '@/lib/services/accounts/passwords';
import { type Config, readConfig } from '../config';
import { claimDataFolder } from '../data-folder';
import { openDatabase } from '../database';

const REVOKES_KEYS = new Map([
  ['--revoke-api-keys', true],
  ['--keep-api-keys', false],
]);

const REMOVE_FACTORS = '--remove-second-factors';

export async function run(args: string[]): Promise<void> {
  const choice = args.find((argument) => REVOKES_KEYS.has(argument)) ?? '';
  const [email, ...extra] = args.filter((argument) => argument !== choice && argument !== REMOVE_FACTORS);
  if (!email || extra.length > 0) {
    throw new StartupError(
      `give one e-mail address, as in: flowgrid reset-password owner@example.com [--revoke-api-keys | --keep-api-keys] [${REMOVE_FACTORS}]`,
    );
  }
  const revokesKeys = REVOKES_KEYS.get(choice);
  const database = await reachDatabase(readConfig(process.env));
  const db = connectDatabase(database.url, createLogger('error'));
  try {
    await migrateDatabase(db);
    const removeFactors = args.includes(REMOVE_FACTORS);
    const { password, keepsFactors } = await resetPasswordByCommand(db, email, {
      revokeKeys: revokesKeys,
      removeFactors,
    });
    console.log(`New password for ${email}: ${password}`);
    console.log(
      `The account is signed out everywhere, its MCP clients too.${revokesKeys ? ' Its API keys are revoked.' : ''} Sign in, then change the password under Account.`,
    );
    if (removeFactors) console.log('It has no passkey and no authenticator app now. Add new ones there too.');
    if (keepsFactors)
      console.log(
        `It keeps its passkeys and authenticator app. If they are lost, run this again with ${REMOVE_FACTORS}.`,
      );
  } catch (error) {
    throw error instanceof AppError ? new StartupError(error.message) : error;
  } finally {
    await db.$client.end();
    await database.stop();
  }
}

/** The embedded database is reached through the server that holds it, or else started for the while. */
async function reachDatabase(config: Config): ReturnType<typeof openDatabase> {
  if (config.databaseUrl) return openDatabase(config);
  const folder = join(config.dataDir, 'database');
  if (!existsSync(folder))
    throw new StartupError(
      `${config.dataDir} holds no database. Set FLOWGRID_DATA_DIR or DATABASE_URL as for the server.`,
    );
  const running = await joinEmbeddedDatabase(folder);
  if (running) return running;
  const release = await claimDataFolder(config.dataDir);
  const { url, stop } = await openDatabase(config);
  return { url, stop: () => stop().then(release) };
}
