import { CATALOG } from './orders';

export function stockChart(): string {
  const bars = CATALOG.map(({ sku, stock }, index) => {
    const y = 16 + index * 32;
    return `<text x="12" y="${y + 15}">${sku}</text>
      <rect x="76" y="${y}" width="${stock * 4}" height="22" rx="3" fill="#6366f1"/>
      <text x="${82 + stock * 4}" y="${y + 15}">${stock}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="360" height="150" font-family="sans-serif" font-size="13">
    <rect width="100%" height="100%" fill="white"/>${bars.join('')}</svg>`;
}
