'use client';

export { PageCrashed as default } from '@/components/shell/dead-ends';
