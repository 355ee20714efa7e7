import { add, build } from '@/lib/workflow/testing/build';

const REGIONS = ['north', 'east', 'south', 'west', 'centre'];

export const orders = (count) =>
  Array.from({ length: count }, (_, id) => ({
    id,
    region: REGIONS[id % 5],
    quantity: 1 + (id % 7),
    price: 5 + (id % 43),
  }));

/** Set, with an expression that needs the sandbox, then Filter and Summarize. */
export const ordersWorkflow = () =>
  build([
    add(
      'set',
      'Total',
      { fields: [{ name: 'total', value: '{{ $json.quantity * $json.price }}' }] },
      { after: 'Start' },
    ),
    add(
      'filter',
      'Large',
      { conditions: [{ left: '{{ $json.total }}', operator: 'greater_or_equal', right: 100 }] },
      { after: 'Total' },
    ),
    add(
      'summarize',
      'By region',
      { groupBy: 'region', summaries: [{ method: 'count_items' }, { field: 'total' }] },
      { after: 'Large' },
    ),
  ]);
