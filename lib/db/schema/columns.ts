import { text, timestamp } from 'drizzle-orm/pg-core';
import { newId } from '@/lib/ids';

export const id = () => text().primaryKey().$defaultFn(newId);

/** Milliseconds, so that a value survives the trip through a JavaScript Date. */
export const moment = () => timestamp({ withTimezone: true, precision: 3 });

export const createdAt = () => moment().notNull().defaultNow();
