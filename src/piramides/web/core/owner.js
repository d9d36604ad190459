// The secret by which a server knows the page of the person who runs it.

import { recall, remember } from "./memory.js";

/** Keeps the secret with which the command has opened the page, and takes it out of the address. */
export function adoptOwnerSecret() {
  const [, secret] = /^#owner=(\w+)$/.exec(location.hash) ?? [];
  if (!secret) return;
  remember("owner", secret);
  history.replaceState(null, "", "#/");
}

/** @returns {string | null} */
export const ownerSecret = () => recall("owner");
