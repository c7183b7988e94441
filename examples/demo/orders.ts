import * as z from 'zod';

const address = z
  .object({
    city: z.string(),
    street: z.string().optional(),
    zip: z.string().nullable().optional(),
  })
  .meta({ id: 'Address' });

const item = z
  .object({
    sku: z.string().meta({ examples: ['TEA-01'] }),
    qty: z.int().min(1).max(99).default(1),
  })
  .meta({ id: 'Item' });

export const newOrder = z.object({
  customer: z.string().meta({ examples: ['小明'] }),
  address: address.describe('Where the order ships'),
  billing: address.nullable().optional(),
  speed: z.enum(['standard', 'express']).default('standard'),
  gift: z.boolean().optional(),
  items: z.array(item).min(1),
});

export const order = newOrder.extend({
  id: z.int(),
  total: z.number(),
  status: z.enum(['open', 'cancelled']),
});

export type Order = z.infer<typeof order>;

export const CATALOG = [
  { sku: 'TEA-01', name: '西湖龙井 Longjing tea', price: 9, stock: 42 },
  { sku: 'TEA-02', name: '普洱 Pu-erh tea', price: 12.5, stock: 17 },
  { sku: 'POT-01', name: 'Clay teapot', price: 38, stock: 6 },
  { sku: 'CUP-01', name: 'Porcelain cup', price: 4.25, stock: 60 },
];

export const orders: Order[] = [];

export function placeOrder(details: z.infer<typeof newOrder>): Order {
  const total = details.items.reduce((sum, { sku, qty }) => sum + priceOf(sku) * qty, 0);
  const placed: Order = { id: 1001 + orders.length, ...details, total, status: 'open' };
  orders.push(placed);
  return placed;
}

export function findOrder(id: number): Order {
  const found = orders.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`There is no order ${id}. Try 1001.`);
  return found;
}

function priceOf(sku: string): number {
  const product = CATALOG.find((candidate) => candidate.sku === sku);
  if (!product)
    throw new Error(`Unknown SKU "${sku}". Try ${CATALOG.map((known) => known.sku).join(', ')}.`);
  return product.price;
}

placeOrder({
  customer: 'Demo',
  address: { city: 'Hangzhou' },
  speed: 'standard',
  items: [{ sku: 'POT-01', qty: 1 }],
});
