import { parseArgs } from 'node:util';
import { warningsOn } from '../src/agent/evidence/warnings.ts';
import type { Part } from '../src/agent/messages.ts';
import { environmentConnection, idOf } from '../src/platform/models/connections.ts';
import { openChat } from '../tests/support/model.ts';
import { decide } from '../tests/support/portfolio.ts';
import { sample } from '../tests/support/samples.ts';
import { startTestServer } from '../tests/support/server.ts';
import {
  ANSWER_FORMAT,
  DEALS,
  isRight,
  playbookQuestions,
  portfolioQuestions,
  type Question,
  questionsAbout,
} from './questions.ts';

interface Result {
  kind: (typeof KINDS)[number];
  right: boolean;
  figures: number;
  untraced: number;
  rounds: number;
  tokens: number;
  cost: number | null;
}

const MODEL_VARIABLES = /^UNDERWRIGHT_MODEL|_API_KEY$/;

const KINDS = ['book', 'playbook', 'portfolio'] as const;

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    book: { type: 'string' },
    first: { type: 'string' },
    verbose: { type: 'boolean' },
  },
});

type Api = Awaited<ReturnType<typeof startTestServer>>['api'];

/** On a real server in an empty installation. */
async function evaluate(): Promise<Result[]> {
  const kinds = KINDS.filter((kind) => options.only?.split(',').includes(kind) ?? true);
  if (kinds.length === 0) throw new Error(`--only takes any of ${KINDS.join(', ')}.`);
  const variables = Object.entries(process.env).filter(
    ([name]) => MODEL_VARIABLES.test(name) && name !== 'UNDERWRIGHT_API_KEY',
  );
  const { api, close } = await startTestServer(Object.fromEntries(variables));
  const results: Result[] = [];
  async function askAll(kind: Result['kind'], about: string, subject: object, questions: Question[]): Promise<void> {
    for (const question of kinds.includes(kind) ? questions.slice(0, Number(options.first ?? Infinity)) : []) {
      results.push({ kind, ...(await ask(api, about, subject, question)) });
    }
  }
  try {
    for (const [name, deal] of Object.entries(DEALS)) {
      const { files, truth } = sample(name);
      const book_id = await api.bookOf(files, name);
      if ((options.book ?? name) === name) {
        await askAll('book', name, { book_id }, questionsAbout(truth));
        await askAll('playbook', name, { book_id }, playbookQuestions(truth));
      }
      await decide(api, book_id, deal);
    }
    const truths = {
      bakery: sample('bakery').truth,
      contractor: sample('contractor').truth,
      restaurant: sample('restaurant').truth,
    };
    await askAll('portfolio', 'portfolio', { portfolio: true }, portfolioQuestions(truths));
    if (results.length === 0)
      throw new Error(`Nothing was asked. --book takes one of ${Object.keys(DEALS).join(', ')}.`);
    return results;
  } finally {
    await close();
  }
}

/** In a chat of its own. A turn that fails after the model has spoken is a wrong answer, and not the end of the run. */
async function ask(api: Api, about: string, subject: object, question: Question): Promise<Omit<Result, 'kind'>> {
  const chat = await openChat(api, subject);
  const { text, parts, rounds, usage, ending, tools } = await chat.say(`${question.text} ${ANSWER_FORMAT}`);
  if (ending.reason === 'failed' && rounds === 0) throw new Error(ending.message);
  const { files }: { files: { name: string }[] } = await api.get(`${chat.path}/state`);
  await api.delete(chat.path);

  const { file } = question;
  const right = isRight(text, question) && (!file || files.some(({ name }) => name.endsWith(file)));
  const figures = (parts as Part[]).flatMap((part) => (part.type === 'data-figures' ? part.data.figures : []));
  console.log(`${right ? 'right' : 'WRONG'}  ${about}: ${question.text}`);
  if (!right)
    console.log(`       expected ${question.answer}; it ended: ${JSON.stringify(ending.message ?? text.slice(-100))}`);
  for (const warning of warningsOn(parts)) console.log(`       ${warning}`);
  if (options.verbose) console.log(JSON.stringify({ tools, text }, null, 2));
  const untraced = figures.filter(({ traced }) => !traced).length;
  return {
    right,
    rounds,
    figures: figures.length,
    untraced,
    tokens: usage.input_tokens + usage.output_tokens,
    cost: usage.cost,
  };
}

function report(model: string, results: Result[]): void {
  const sum = (valueIn: (result: Result) => number): number => results.reduce((all, each) => all + valueIn(each), 0);
  const right = sum((result) => Number(result.right));
  const count = results.length;
  console.log(`\n${model}: ${right} of ${count} right (${((100 * right) / count).toFixed(1)}%)`);
  for (const kind of new Set(results.map((result) => result.kind))) {
    const own = results.filter((result) => result.kind === kind);
    console.log(`  ${kind} questions: ${own.filter((result) => result.right).length} of ${own.length}`);
  }
  const marked = sum((result) => Number(!result.right && result.untraced > 0));
  console.log(
    `Untraced figures: ${sum(({ untraced }) => untraced)} of ${sum(({ figures }) => figures)}. Wrong answers that had one: ${marked} of ${count - right}.`,
  );
  console.log(
    `A question took ${(sum(({ rounds }) => rounds) / count).toFixed(1)} rounds and ${Math.round(sum(({ tokens }) => tokens) / count)} tokens on average.`,
  );
  if (results.some(({ cost }) => cost !== null))
    console.log(`The run cost $${sum(({ cost }) => cost ?? 0).toFixed(2)}.`);
}

try {
  const connection = environmentConnection(process.env);
  if (!connection) throw new Error('Set UNDERWRIGHT_MODEL and its key to the model that you want to measure.');
  report(idOf(connection), await evaluate());
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
