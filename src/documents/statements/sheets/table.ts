import type { ReadOptions } from '../../facts/facts.ts';
import type { StatementFacts } from '../../facts/statement-facts.ts';
import type { Block } from '../../tables/sheets/blocks.ts';
import type { Layout } from '../../tables/sheets/layout.ts';
import type { Summary } from '../../tables/sheets/summary.ts';
import type { Proof } from './posting-order.ts';
import type { TableSpelling } from './spelling.ts';

/** A block of rows, with one way to read it. */
export interface Table {
  block: Block;
  layout: Layout;
  summary: Summary;
  spelling: TableSpelling;
  kind: ReadOptions['kind'];
}

export interface TableReading {
  table: Table;
  statements: StatementFacts[];
  proof: Proof;
  /** Whether the file shows which way the money went. */
  directed: boolean;
}
