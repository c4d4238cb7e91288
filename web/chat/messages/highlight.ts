import { createHighlighterCore, type LanguageInput, type ThemedToken } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';

const GRAMMARS: Record<string, () => LanguageInput> = {
  bash: () => import('shiki/langs/bash.mjs'),
  css: () => import('shiki/langs/css.mjs'),
  csv: () => import('shiki/langs/csv.mjs'),
  html: () => import('shiki/langs/html.mjs'),
  ini: () => import('shiki/langs/ini.mjs'),
  javascript: () => import('shiki/langs/javascript.mjs'),
  json: () => import('shiki/langs/json.mjs'),
  log: () => import('shiki/langs/log.mjs'),
  markdown: () => import('shiki/langs/markdown.mjs'),
  python: () => import('shiki/langs/python.mjs'),
  sql: () => import('shiki/langs/sql.mjs'),
  toml: () => import('shiki/langs/toml.mjs'),
  xml: () => import('shiki/langs/xml.mjs'),
  yaml: () => import('shiki/langs/yaml.mjs'),
};

const OTHER_NAMES: Record<string, string> = {
  sh: 'bash',
  shell: 'bash',
  htm: 'html',
  cfg: 'ini',
  js: 'javascript',
  md: 'markdown',
  py: 'python',
  svg: 'xml',
  yml: 'yaml',
};

const themes = { light: 'github-light-high-contrast', dark: 'github-dark-default' };
const highlighter = createHighlighterCore({
  engine: createJavaScriptRegexEngine({ forgiving: true }),
  themes: [import('shiki/themes/github-light-high-contrast.mjs'), import('shiki/themes/github-dark-default.mjs')],
});

const PYTHON_HEREDOC =
  /^((?:.*\n)*?.*(?:python3?|\.py)\b.*<<\s*['"]?(\w+)['"]?.*)\n([\s\S]*?)(?:\n(\2(?:\n[\s\S]*)?))?$/;

/** Lines of coloured tokens, or null for a language, named or by file extension, that has no grammar here. */
export async function highlight(code: string, language: string): Promise<ThemedToken[][] | null> {
  const heredoc = language === 'bash' && PYTHON_HEREDOC.exec(code);
  if (!heredoc) return highlightAs(code, language);
  // Most commands are a Python script in a heredoc, which to bash is only a string.
  const [, before = '', , script = '', after] = heredoc;
  const pieces = [highlightAs(before, 'bash'), highlightAs(script, 'python'), after ? highlight(after, 'bash') : []];
  return (await Promise.all(pieces)).flatMap((lines) => lines ?? []);
}

async function highlightAs(code: string, language: string): Promise<ThemedToken[][] | null> {
  const lang = Object.hasOwn(OTHER_NAMES, language) ? OTHER_NAMES[language] : language;
  const grammar = lang && Object.hasOwn(GRAMMARS, lang) && GRAMMARS[lang];
  if (!grammar) return null;
  const shiki = await highlighter;
  if (!shiki.getLoadedLanguages().includes(lang)) await shiki.loadLanguage(grammar());
  return shiki.codeToTokens(code, { lang, themes, defaultColor: 'light-dark()', tokenizeMaxLineLength: 1000 }).tokens;
}
