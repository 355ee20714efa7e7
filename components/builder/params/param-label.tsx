import type { ReactNode } from 'react';
import type { Param } from './param';

export function ParamLabel({ param: { row, field } }: { param: Param }): ReactNode {
  return (
    <>
      {row && <span className="sr-only">{row}</span>} {field.label}
    </>
  );
}
