import { Upload } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { toast } from 'sonner';
import { Button, type ButtonProps } from './button.tsx';

interface TakesFiles {
  onFiles(files: File[]): void;
}

interface FileButtonProps extends TakesFiles, ButtonProps {
  accept?: string;
  /** Chooses a folder. Each file's `webkitRelativePath` says where in it the file lay. */
  folder?: boolean;
}

export function FileButton({ onFiles, accept, folder, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        accept={accept}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          if (target.files?.length) onFiles([...target.files]);
          target.value = '';
        }}
      />
    </>
  );
}

/** While it is rendered, files and folders dropped anywhere on the window go to `onFiles`. */
export function WindowDrop({ label, onFiles }: TakesFiles & { label: string }): ReactNode {
  const [depth, setDepth] = useState(0);
  const deliver = useEffectEvent((files: File[]) => files.length > 0 && onFiles(files));

  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragenter' | 'dragover' | 'dragleave' | 'drop', act?: (dragged: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    on('dragover');
    // These two fire for every element that the pointer crosses.
    on('dragenter', () => setDepth((count) => count + 1));
    on('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    on('drop', (dragged) => {
      setDepth(0);
      droppedFiles(dragged).then(deliver, () => toast.error('The browser could not open what was dropped.'));
    });
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
  return (
    <div className="pointer-events-none fixed inset-0 z-50 bg-background/90 p-6">
      <div className="flex h-full flex-col items-center justify-center gap-3 rounded-2xl border-2 border-dashed border-primary text-lg font-semibold text-primary">
        <Upload className="size-8" />
        {label}
      </div>
    </div>
  );
}

const NAMES_SHOWN = 5;

/** Says which hidden and system files of a folder were not uploaded. */
export function sayLeftOut(paths: string[]): void {
  if (paths.length === 0) return;
  const more = paths.length > NAMES_SHOWN ? ` and ${paths.length - NAMES_SHOWN} more` : '';
  toast(`Left out as hidden or system files: ${paths.slice(0, NAMES_SHOWN).join(', ')}${more}`, { duration: 15_000 });
}

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const hidden: string[] = [];
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesBelow(entry, hidden) : [item.getAsFile() ?? []].flat();
  });
  const files = (await Promise.all(found)).flat();
  sayLeftOut(hidden);
  return files;
}

async function filesBelow(entry: FileSystemEntry, hidden: string[]): Promise<File[]> {
  if (entry.name.startsWith('.')) {
    hidden.push(entry.fullPath.slice(1));
    return [];
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [Object.defineProperty(file, 'webkitRelativePath', { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map((each) => filesBelow(each, hidden)))).flat());
  }
}

export function saveFile(url: string, name = ''): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
}
