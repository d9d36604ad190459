// Python's start leaves 35 MB of spent downloads, and drawing a game 10 MB or more. Chromium lets
// such garbage pile up, which a phone that is also holding Python cannot afford.

const BYTES_THAT_START_A_COLLECTION = 128 * 2 ** 20;

/** A large buffer makes this thread collect. In Chromium it takes no memory until it is touched. */
export function askForACollection() {
  if (!/Chrom(e|ium)\//.test(navigator.userAgent)) return;
  try {
    new ArrayBuffer(BYTES_THAT_START_A_COLLECTION);
  } catch {
    // A browser that is this short of room has just collected.
  }
}
