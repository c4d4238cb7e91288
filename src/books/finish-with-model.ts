import type { DocumentFacts, NamedBytes } from '../documents/facts.ts';
import type { ReaderPool } from '../documents/pool/reader-pool.ts';
import { findModel } from '../platform/models/models.ts';
import type { Platform } from '../platform/platform.ts';
import { readSetting } from '../platform/settings.ts';
import { fillForms } from './form-filling/fill-forms.ts';
import { readingSettings } from './reading-settings.ts';
import { rereadWithModel } from './vision/reread-with-model.ts';

interface Source {
  readers: ReaderPool;
  file: NamedBytes;
  password: string | undefined;
  signal: AbortSignal;
}

/** Lets the organisation's model try what rules could not read. A file that rules read whole is never sent to it. */
export async function finishWithModel(
  platform: Platform,
  organisationId: string,
  facts: DocumentFacts,
  source: Source,
): Promise<DocumentFacts> {
  if (!(await readSetting(platform, organisationId, readingSettings)).use_model) return facts;
  const model = await findModel(platform, { organisationId, purpose: 'reading' });
  if (!model) return facts;

  const { readers, file, password, signal } = source;
  const reread = model.vision ? await rereadWithModel({ ...source, model: model.language, facts }) : facts;
  return fillForms(reread, {
    model: model.language,
    pageTexts: () => readers.pageTexts(file, { password }, { signal }),
    signal,
  });
}
