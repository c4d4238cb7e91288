import type { LanguageModelV3FilePart, LanguageModelV3Middleware } from '@ai-sdk/provider';

/** Base64 adds a third. Gemini takes 20 MB in a request and Anthropic 32 MB, of which 5 MB in one picture. */
export const MAX_PICTURE_BYTES_A_REQUEST = 14_000_000;
const MAX_BYTES_A_PICTURE = 3_500_000;
const QUALITIES = [80, 60, 40, 20];

type Picture = LanguageModelV3FilePart & { data: Uint8Array };

/** Lossless pictures of scanned pages run to megabytes each. Those beyond their share of a request go as JPEG. */
export const picturesWithinLimits: LanguageModelV3Middleware = {
  specificationVersion: 'v3',
  async transformParams({ params }) {
    const pictures = params.prompt
      .flatMap(({ role, content }) => (role === 'user' ? content : []))
      .filter((part): part is Picture => part.type === 'file' && part.data instanceof Uint8Array);
    const share = Math.min(MAX_BYTES_A_PICTURE, MAX_PICTURE_BYTES_A_REQUEST / pictures.length);
    const smaller = new Map<unknown, Picture>();
    for (const picture of pictures.filter(({ data }) => data.length > share)) {
      smaller.set(picture, { ...picture, data: await asJpeg(picture.data, share), mediaType: 'image/jpeg' });
    }
    const prompt = params.prompt.map((message) =>
      message.role === 'user'
        ? { ...message, content: message.content.map((part) => smaller.get(part) ?? part) }
        : message,
    );
    return { ...params, prompt };
  },
};

/** At the best quality that fits, or else the lowest. */
export async function asJpeg(picture: Uint8Array, maxBytes: number): Promise<Uint8Array> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(picture);
  const canvas = createCanvas(image.width, image.height);
  canvas.getContext('2d').drawImage(image, 0, 0);
  let jpeg = picture;
  for (const quality of QUALITIES) {
    jpeg = await canvas.encode('jpeg', quality);
    if (jpeg.length <= maxBytes) break;
  }
  return jpeg;
}
