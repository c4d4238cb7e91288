import { calculateOfferTool } from './calculate-offer.ts';
import { createDirectory } from './create-directory.ts';
import { fetchAttachment } from './gmail/fetch-attachment.ts';
import { fetchEmail } from './gmail/fetch-email.ts';
import { fetchThread } from './gmail/fetch-thread.ts';
import { getLabels } from './gmail/get-labels.ts';
import { searchInbox } from './gmail/search-inbox.ts';
import { openBook } from './open-book.ts';
import { proposeCorrections } from './proposals/propose-corrections.ts';
import { proposeAnswers, proposeLetter, proposeOffer, proposeStips } from './proposals/propose-for-deal.ts';
import { python } from './python.ts';
import { readWhiteboardTool } from './read-whiteboard.ts';
import { runCommand } from './run-command.ts';
import { saveArtifact } from './save-artifact.ts';
import type { Tool } from './tool.ts';
import { viewFile } from './view-file.ts';
import { writeFile } from './write-file.ts';
import { writeWhiteboardTool } from './write-whiteboard.ts';

/** The order is part of the cached prompt. */
export const TOOLS: Tool[] = [
  runCommand,
  python,
  writeFile,
  viewFile,
  createDirectory,
  saveArtifact,
  readWhiteboardTool,
  writeWhiteboardTool,
  proposeCorrections,
  calculateOfferTool,
  proposeAnswers,
  proposeOffer,
  proposeStips,
  proposeLetter,
  openBook,
  searchInbox,
  fetchEmail,
  fetchThread,
  fetchAttachment,
  getLabels,
];
