import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  danger: { icon: CircleAlert, box: 'border-danger/25 bg-danger-soft', mark: 'text-danger' },
  warning: { icon: TriangleAlert, box: 'border-warning/25 bg-warning-soft', mark: 'text-warning' },
  info: { icon: Info, box: 'border-info/25 bg-info-soft', mark: 'text-info' },
};

interface AlertProps {
  tone?: keyof typeof TONES;
  title?: string;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Alert({ tone = 'danger', title, action, className, children }: AlertProps): ReactNode {
  const { icon: Icon, box, mark } = TONES[tone];
  return (
    <div className={clsx('flex flex-wrap items-center gap-3 rounded-lg border px-3 py-2.5', box, className)}>
      <div role={tone === 'info' ? 'status' : 'alert'} className="flex min-w-0 flex-1 basis-56 gap-2.5">
        <Icon aria-hidden className={clsx('mt-0.5 size-4', mark)} />
        <div className="wrap-anywhere min-w-0">
          {title && <p className="font-medium">{title}</p>}
          <div>{children}</div>
        </div>
      </div>
      {action}
    </div>
  );
}
