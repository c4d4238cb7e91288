import type { DocumentFacts, NamedBytes } from '../../documents/facts/facts.ts';
import { fillForms } from '../../documents/model-reading/fill-forms.ts';
import { rereadWithModel } from '../../documents/model-reading/reread-with-model.ts';
import type { ReaderPool } from '../../documents/pool/reader-pool.ts';
import { findModel, type Model } from '../../platform/models/models.ts';
import type { Platform } from '../../platform/platform.ts';
import { readSetting } from '../../platform/settings.ts';
import { readingSettings } from './reading-settings.ts';

interface Source {
  readers: ReaderPool;
  file: NamedBytes;
  password: string | undefined;
  signal: AbortSignal;
}

/** Null where the organisation has none, or keeps its documents from it. */
export async function readingModel(platform: Platform, organisationId: string): Promise<Model | null> {
  if (!(await readSetting(platform, organisationId, readingSettings)).use_model) return null;
  return findModel(platform, { organisationId, purpose: 'reading' });
}

/** Lets the model try what rules could not read. A file that rules read whole is never sent to it. */
export async function finishWithModel(model: Model, facts: DocumentFacts, source: Source): Promise<DocumentFacts> {
  const { readers, file, password, signal } = source;
  const reread = model.vision ? await rereadWithModel({ ...source, model: model.language, facts }) : facts;
  return fillForms(reread, {
    model: model.language,
    pageTexts: () => readers.pageTexts(file, { password }, { signal }),
    signal,
  });
}
