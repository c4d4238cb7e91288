import type { CSSProperties } from 'react';

export const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted-foreground)', fontSize: 11 } };
export const GRID = { vertical: false, stroke: 'var(--color-border)' };
export const MARGIN = { top: 6, right: 4, bottom: 0, left: 0 };

const contentStyle: CSSProperties = {
  background: 'var(--color-card)',
  border: '1px solid var(--color-border)',
  borderRadius: 8,
  padding: '6px 10px',
};
export const TOOLTIP = {
  contentStyle,
  itemStyle: { color: 'var(--color-foreground)', padding: 0 },
  labelStyle: { fontWeight: 600 },
  separator: ': ',
  isAnimationActive: false,
};
