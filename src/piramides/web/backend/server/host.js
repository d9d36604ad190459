// The installed edition's host: a server, which keeps the games itself.

export { request } from "./http.js";
export { subscribe } from "./subscription.js";

export const capabilities = { otherDevices: true, customPrinting: true, isInBrowser: false };

/** @type {(name: CallName) => boolean} */
export const usesTheNetwork = () => true;

/** @type {StoredGames | null} */
export const storedGames = null;
