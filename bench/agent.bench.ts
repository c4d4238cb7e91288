import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { stepCountIs, streamText, tool } from 'ai';
import { z } from 'zod';
import { portfolioRules, renewEntry, versionOf } from '../src/agent/portfolio/entries.ts';
import { DAY, timestamp } from '../src/platform/time.ts';
import { eventually } from '../tests/support/client.ts';
import { openChat } from '../tests/support/model.ts';
import { sample } from '../tests/support/samples.ts';
import { startTestServer } from '../tests/support/server.ts';
import { elapsedMs, type Measurement, median, sideBySide } from './measure.ts';

const COMMAND = 'echo hello';
const CALLS_IN_A_TURN = 10;
const TURNS = 200;
const TURNS_COMPARED = 20;
const PORTFOLIO_BOOKS = 10_000;

type Server = Awaited<ReturnType<typeof startTestServer>>;

export default async function agent(): Promise<Measurement[]> {
  const model = await startInstantModel();
  const server = await startServerWith(model);
  try {
    return [
      await againstBareLoop(server, model),
      await firstAgainstLast(server, model),
      ...(await largePortfolio(model)),
    ];
  } finally {
    await server.close();
    model.close();
  }
}

function startServerWith(model: InstantModel): Promise<Server> {
  return startTestServer({ UNDERWRIGHT_MODEL: 'compatible/instant', UNDERWRIGHT_MODEL_URL: model.url });
}

interface InstantModel {
  url: string;
  /** Its next replies are this many calls, and then text. */
  plan(calls: number): void;
  close(): void;
}

/** It does not even parse the request, so that all the time measured is the caller's. */
async function startInstantModel(): Promise<InstantModel> {
  let callsLeft = 0;
  let callsMade = 0;
  const server = createServer(async (request, response) => {
    if (!(await readText(request))) return response.writeHead(404).end();
    const called = { name: 'run_command', arguments: JSON.stringify({ command: COMMAND }) };
    const choice =
      callsLeft-- > 0
        ? {
            delta: { tool_calls: [{ index: 0, id: `call_${++callsMade}`, function: called }] },
            finish_reason: 'tool_calls',
          }
        : { delta: { content: 'Done.' }, finish_reason: 'stop' };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices: [choice] })}\n\ndata: [DONE]\n\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    plan(calls) {
      callsLeft = calls;
    },
    close: () => server.close().closeAllConnections(),
  };
}

/** A chat whose sandbox is running, as a function that plays one whole turn through the HTTP API. */
async function warmChat(server: Server, model: InstantModel, subject = {}): Promise<(calls: number) => Promise<void>> {
  const chat = await openChat(server.api, subject);
  async function turn(calls: number): Promise<void> {
    model.plan(calls);
    const stream = await (await chat.begin('Go on.')).text();
    if (stream.split('"stdout":"hello').length !== calls + 1)
      throw new Error(`A turn went wrong: ${stream.slice(-400)}`);
  }
  await turn(1);
  return turn;
}

async function bareTurn(model: InstantModel): Promise<void> {
  model.plan(CALLS_IN_A_TURN);
  const run_command = tool({
    inputSchema: z.object({ command: z.string() }),
    execute: ({ command }) => promisify(execFile)('bash', ['-c', command]),
  });
  const { steps } = streamText({
    model: createOpenAICompatible({ name: 'bare', baseURL: model.url })('instant'),
    prompt: 'Go on.',
    tools: { run_command },
    stopWhen: stepCountIs(CALLS_IN_A_TURN + 1),
  });
  if ((await steps).flatMap((step) => step.toolResults).length !== CALLS_IN_A_TURN)
    throw new Error('The bare loop failed');
}

async function againstBareLoop(server: Server, model: InstantModel): Promise<Measurement> {
  const turn = await warmChat(server, model);
  const { ours, bare } = await sideBySide(15, { ours: () => turn(CALLS_IN_A_TURN), bare: () => bareTurn(model) });
  const aRound = (ms: number): string => `${(ms / CALLS_IN_A_TURN).toFixed(1)} ms`;
  return {
    name: 'a tool round, stored and sandboxed, against a bare AI SDK loop',
    value: ours / bare,
    unit: '×',
    atMost: 3,
    detail: `${aRound(ours)} against ${aRound(bare)}`,
  };
}

/** The last turns of a long chat alternate with the first turns of a new one, so a busy machine slows both alike. */
async function firstAgainstLast(server: Server, model: InstantModel): Promise<Measurement> {
  const long = await warmChat(server, model);
  for (let turn = 1; turn < TURNS - TURNS_COMPARED; turn++) await long(1);
  const young = await warmChat(server, model);
  const [first, last]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < TURNS_COMPARED; turn++) {
    first.push(await elapsedMs(() => young(1)));
    last.push(await elapsedMs(() => long(1)));
  }
  return {
    name: `turns ${TURNS - TURNS_COMPARED + 1} to ${TURNS} of a chat against the first ${TURNS_COMPARED}`,
    value: median(last) / median(first),
    unit: '×',
    atMost: 1.25,
    detail: `${median(last).toFixed(1)} ms against ${median(first).toFixed(1)} ms for a turn with one call`,
  };
}

/** Each timed turn follows a change to one Book, and has its own installation, so that none inherits another's work. */
async function largePortfolio(model: InstantModel): Promise<Measurement[]> {
  const servers: Server[] = [];
  async function turnAfterAChange(copies: number, portfolio: boolean): Promise<() => Promise<number>> {
    const server = await startServerWith(model);
    servers.push(server);
    const book_id = await server.api.bookOf(sample().files);
    await copyBook(server, book_id, copies);
    const turn = await warmChat(server, model, portfolio ? { portfolio } : { book_id });
    const [row] = (await server.api.get(`/api/books/${book_id}/data`)).parsed.transactions;
    const tags = row.amount > 0 ? ['refund', 'revenue'] : ['payroll', 'expense'];
    return async () => {
      await server.api.patch(`/api/books/${book_id}/transactions/${row.id}`, { tag: tags.reverse()[0] });
      await eventually(
        async () =>
          !(await server.platform.db
            .selectFrom('jobs')
            .select('id')
            .where('due_at', '<=', timestamp())
            .executeTakeFirst()),
      );
      return elapsedMs(() => turn(1));
    };
  }
  try {
    const turns = [
      await turnAfterAChange(PORTFOLIO_BOOKS - 1, true),
      await turnAfterAChange(0, true),
      await turnAfterAChange(0, false),
    ];
    const times: number[][] = turns.map(() => []);
    for (let round = 0; round < 15; round++)
      for (const [index, turn] of turns.entries()) times[index]?.push(await turn());
    const [large = 0, ...others] = times.map(median);
    return ['a portfolio of one', 'that Book’s own chat'].map((name, index) => ({
      name: `a turn after one Book changed, in a portfolio of 10,000 against ${name}`,
      value: large / (others[index] ?? 0),
      unit: '×',
      atMost: 2,
      detail: `${large.toFixed(1)} ms against ${others[index]?.toFixed(1)} ms`,
    }));
  } finally {
    for (const server of servers) await server.close();
  }
}

/** Reading ten thousand Books would take hours, so each copy gets the first one's row and its rows of the portfolio. */
async function copyBook({ platform }: Server, id: string, copies: number): Promise<void> {
  const book = await platform.db.selectFrom('books').selectAll().where('id', '=', id).executeTakeFirstOrThrow();
  const rules = await portfolioRules(platform, book.organisation_id);
  const { entry = '' } = (await renewEntry(platform, book.organisation_id, id, rules)) ?? {};
  await platform.transaction(async (trx) => {
    for (let number = 0; number < copies; number++) {
      const copy = { ...book, id: `book_copy${number}`, updated_at: timestamp(-DAY) };
      await trx.insertInto('books').values(copy).execute();
      const rows = { book_id: copy.id, version: versionOf(copy, rules), entry: entry.replace(id, copy.id) };
      await trx.insertInto('portfolio_rows').values(rows).execute();
    }
  });
}
