import { fileURLToPath } from 'node:url';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  root: here('web'),
  plugins: [react(), tailwindcss()],
  build: {
    outDir: here('dist/web'),
    emptyOutDir: true,
    reportCompressedSize: false,
    // The large chunks are viewers and grammars, which load only when a file needs them.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: [here('web/index.html'), here('web/embed.html')] },
  },
  // `npx vite` beside a running server reloads the page on every edit.
  server: { proxy: { '/api/': { target: `http://127.0.0.1:${process.env.PORT ?? 3000}`, changeOrigin: false } } },
});
