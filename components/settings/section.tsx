import { type ComponentProps, type ReactNode, useId } from 'react';

interface SectionProps extends ComponentProps<'section'> {
  title: string;
  description: string;
}

export function Section({ title, description, children, ...props }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section
      aria-labelledby={titleId}
      {...props}
      className="grid @3xl:grid-cols-[15rem_minmax(0,1fr)] grid-cols-1 gap-x-10 gap-y-3 border-t pt-6 pb-1"
    >
      <div>
        <h2 id={titleId} className="font-semibold">
          {title}
        </h2>
        <p className="mt-0.5 text-muted">{description}</p>
      </div>
      <div className="flex flex-col gap-4">{children}</div>
    </section>
  );
}
