// Bytes as text, for the page's own data and for the browser's storage.

/** @param {string} text */
export function decode(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = characters.charCodeAt(place);
  return bytes;
}

/** @param {Uint8Array} bytes At most a slot. */
export const encode = (bytes) => btoa(String.fromCharCode(...bytes));
