/** The look of a link or button in the sidebar. In the icon rail, give its text `sr-only`. */
export const SIDEBAR_ROW =
  'flex h-8 w-full shrink-0 cursor-pointer items-center gap-2.5 overflow-hidden whitespace-nowrap rounded-md px-2 font-medium text-muted transition-colors hover:bg-subtle hover:text-ink aria-expanded:bg-subtle aria-[current=page]:bg-subtle aria-[current=page]:text-ink [&>svg]:size-4';
