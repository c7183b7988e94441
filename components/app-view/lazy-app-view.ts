import { onDemand } from '@/components/ui/lazy-view';

/** The bridge is large, so it loads only once a tool with a view is selected or called. */
export const LazyAppView = onDemand(async () => (await import('./app-view')).AppView);
