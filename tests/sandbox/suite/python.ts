import { beforeAll, describe, expect, it } from 'vitest';
import { abortOn, heredoc, wheel } from '../support/fixture.ts';

const WHEN_WARM = 'until [ -S /run/underwright/python.sock ]; do sleep 0.05; done';
/** Only a forked script has seaborn without importing it. */
const SAY_IF_FORKED = `import tabulate, sys; open("/tmp/forked", "w").write(str("seaborn" in vars(sys)["modules"]))`;

const script = (code) => heredoc(`${SAY_IF_FORKED}\n${code}`);
const inline = (code) => `python3 -c '${SAY_IF_FORKED}\n${code}'`;
const file = (code) => `mkdir -p sub; cat > sub/s.py <<'EOF'\n${SAY_IF_FORKED}\n${code}\nEOF\npython3 sub/s.py one two`;
const ABOUT_ITSELF = `print(sys.argv, vars(sys)["path"], sys.executable, sys.flags, sorted(globals()), globals().get("__file__"))
for s in (sys.stdin, sys.stdout, sys.stderr): print(s, s.errors, s.line_buffering, s.write_through, type(s.buffer))`;

const FORKED = {
  'a heredoc': script(`${ABOUT_ITSELF}\nprint(repr(sys.stdin.read()))`),
  'a file with arguments': file(ABOUT_ITSELF),
  'piped input, the folder and variables': `cd /root; echo 12 | X=y ${inline('import os; print(input(), os.getcwd(), os.getenv("X"))')}`,
  'an exit code': script('sys.exit(263)'),
  'an exit message': script('sys.exit("bad")'),
  'a chained traceback': file('def f():\n    try: 1 / 0\n    except Exception as e: raise KeyError("k") from e\nf()'),
  'a warning': script('import warnings; warnings.warn("old", DeprecationWarning)'),
  'an interrupt': `${script('raise KeyboardInterrupt')}\necho $?`,
  'a signal': `{ ${script('import os; os.abort()')}\n} 2>/dev/null; echo $?`,
  'a hard exit': script('import os; os._exit(5)'),
  'unclosed files': `${script('import json, gzip; f = open("u", "w"); f.write("a"); json.kept = open("v", "w"); json.kept.write("b"); z = gzip.open("z", "wt"); z.write("c")')}\ncat u v; wc -c z`,
  'threads, exit handlers and destructors': script(`import atexit, threading, time
class A:
    def __del__(self): print("deleted")
a = A(); atexit.register(print, "at exit")
threading.Thread(target=lambda: (time.sleep(0.1), print("thread"))).start()`),
  'a pool of processes': file(`import multiprocessing as m
def square(n): return n * n
if __name__ == "__main__":
    with m.Pool(2) as pool: print(pool.map(square, [1, 2, 3]))`),
  'a signal sent to it': `rm -f up; ${file('import signal, time; signal.signal(15, lambda *_: sys.exit(9)); open("up", "w"); time.sleep(80)')} &
    until [ -e up ]; do sleep 0.02; done; kill $!; wait $!`,
  'a closed pipe': `${file('for _ in range(10**6): print("x")')} | head -1`,
};

const COLD = {
  'a syntax error': `echo False > forked; ${script('def (')}`,
  'a variable that is read at start-up': `TZ=Asia/Tokyo ${script('import time; print(time.tzname)')}`,
  'a script that sets one': script('import os; os.environ["OMP_NUM_THREADS"] = "2"'),
  'an interpreter flag': script('assert False').replace('python3', 'python3 -O'),
  'an extra descriptor': `exec 5</etc/passwd; ${script('print(open(5).read(4))')}`,
  'another limit or mask': `umask 077; ${script('import os; print(os.umask(0))')}`,
  'a local file that shadows a library': `mkdir -p own; cd own; echo 'mine = 1' > pandas.py; ${script('import pandas; print(pandas.mine)')}`,
};

export function pythonTests(installation) {
  describe('the fork server', () => {
    let [warm, cold] = [];
    beforeAll(async () => {
      [warm, cold] = await Promise.all([installation.chat(), installation.chat()]);
      installation.sandboxes.warm(warm.id);
      await warm.sh(WHEN_WARM);
    });

    async function compare(command) {
      await warm.sh('rm -f forked');
      const [actual, expected] = await Promise.all([warm.run(command), cold.run(command)]);
      expect(actual).toEqual(expected);
      return warm.sh('cat forked');
    }

    it.each(Object.keys(FORKED))('matches a fresh interpreter for %s', async (name) => {
      expect(await compare(FORKED[name])).toBe('True');
    });

    it.each(Object.keys(COLD))('gives way to a fresh interpreter for %s', async (name) => {
      expect(await compare(COLD[name])).toBe('False');
    });

    it('seeds every script afresh, and keeps nothing from the last', async () => {
      const draw =
        'import numpy, random; print(numpy.random.rand(), random.random(), hasattr(numpy, "x")); numpy.x = 1';
      const printed = `${await warm.python(draw)} ${await warm.python(draw)}`.split(' ');
      expect(new Set(printed).size).toBe(5);
      expect(printed).not.toContain('True');
    });

    it('ends a stopped script with what it detached, and not a script beside it', async () => {
      const beside = warm.run(
        script('import os, time\nwhile not os.path.exists("go"): time.sleep(0.02)\nprint("done")'),
      );
      const detach = 'import os, time; os.system("(setsid sleep 905 &); sleep 906 &"); print("ready"); time.sleep(80)';
      expect((await warm.run(script(detach), abortOn('ready'))).ending).toBe('aborted');
      expect(await warm.processes()).not.toMatch(/sleep 90/);
      await warm.sh('touch go');
      expect((await beside).stdout.text).toBe('done\n');
    });

    it('draws any script and plain dollar amounts, under a seaborn theme too', async () => {
      const { exitCode, stderr } = await warm.run(
        heredoc(`import matplotlib.pyplot as plt, seaborn
for theme in (lambda: None, seaborn.set_theme):
    theme()
    plt.figure(); plt.yscale("log")
    plt.bar(["收入", "売上げ", "매출", "Доход", "Έσοδα", "دخل", "הכנסה", "आय", "รายได้"], range(1, 10))
    plt.title("From $5_000 to $6% #1")
    plt.savefig("chart.png")`),
      );
      expect([exitCode, stderr.text]).toEqual([0, '']);
    });

    it('follows a change of font, and warns of a missing one only once', async () => {
      const { stdout, stderr } = await warm.run(
        heredoc(`import matplotlib.pyplot as plt
width = lambda **font: plt.figure().text(0, 0, "iiii", **font).get_window_extent().width
narrow = width()
plt.rcParams["font.sans-serif"] = ["DejaVu Sans Mono"]
print(width() > narrow * 1.5, width(family="Absent") == width(family="Absent"))`),
      );
      expect(stdout.text).toBe('True True\n');
      expect(stderr.text.match(/Absent/g)).toHaveLength(1);
    });

    it('writes DOCX and PDF, and reads a PDF', async () => {
      const text = await warm.python(`import docx, pdfplumber, tabulate
from reportlab.pdfgen.canvas import Canvas
memo = docx.Document(); memo.add_paragraph("Memo"); memo.save("m.docx")
page = Canvas("m.pdf"); page.drawString(72, 720, "Approved"); page.save()
print(docx.Document("m.docx").paragraphs[0].text, pdfplumber.open("m.pdf").pages[0].extract_text())`);
      expect(text).toBe('Memo Approved');
    });

    it('sees a fresh pip install at once, and warms up again with it', async () => {
      const { name, content } = wheel('tabulate', '99.0', { 'tabulate.py': 'mine = "new"' });
      await warm.sandbox.writeFile(name, content);
      await warm.sh(`pip install --no-index ${name}`);
      expect(await warm.sh(script('print(tabulate.mine)'))).toBe('new');
      expect(await warm.sh(`${WHEN_WARM}; ${script('print(tabulate.mine)')}\ncat forked`)).toBe('new\nTrue');
    });
  });
}
