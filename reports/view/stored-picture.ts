// A picture from a user's scorer or visualiser, which is not trusted. The page shows it in a frame that runs no script.
const SIGNATURES = { png: '89504e470d0a1a0a', jpeg: 'ffd8ff' };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
const HEAD = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><meta http-equiv="x-dns-prefetch-control" content="off">`;
const FITTED =
  '<style>body{margin:0;height:100vh;display:grid;place-items:center}body>svg,body>img{max-width:100vw;max-height:100vh}</style>';
// No policy covers <link rel=preconnect>, and a frame could hide one in its attributes.
const CONNECTING_TAG = /<(?:link|meta|base|i?frame|object|embed)(?=[\s/>])/gi;
const SVG_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!doctype svg[^>]*>\s*)?<svg/i;

/** `bytes` are a PNG, a JPEG, an SVG or an HTML document. */
export function pictureAsPage(bytes: Buffer): string {
  const start = bytes.toString('hex', 0, 8);
  const [type] = Object.entries(SIGNATURES).find(([, signature]) => start.startsWith(signature)) ?? [];
  if (type)
    return `<!doctype html>${FITTED}<img alt="The visualiser's picture" src="data:image/${type};base64,${bytes.toString('base64')}">`;
  const text = new TextDecoder().decode(bytes);
  return SVG_START.test(text) ? `<!doctype html>${FITTED}${text}` : text;
}

export function containPicture(bytes: Buffer): string {
  return HEAD + pictureAsPage(bytes).replace(CONNECTING_TAG, '<wbr');
}
