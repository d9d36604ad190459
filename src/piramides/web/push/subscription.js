// Asking the browser for pushes, and telling the server where to post them.

import { Refusal, callTheServer, ignoring } from "../backend/index.js";
import { button, closing, dialog } from "../core/controls.js";
import { html } from "../core/elements.js";
import { recall, remember } from "../core/memory.js";
import { notify } from "../core/notices.js";
import { say } from "../core/words.js";
import { keptGames } from "../store/games.js";

/** @import { RoomClient } from "../room/client.js" */

const WANTED = "wants-pushes";
/** It controls no page, so it is apart from the one that keeps the site on the device. */
const [WORKER, SCOPE] = ["web/push/worker.js", "web/push/"];

/** Says why this device cannot have pushes, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or iPad has `standalone`, which is false in a tab.
  const isAppleTab = "standalone" in navigator && navigator.maxTouchPoints && !navigator.standalone;
  if (!("PushManager" in window) || !permission())
    return isAppleTab ? "home_screen" : "unsupported";
  return permission() === "denied" ? "denied" : undefined;
}

function permission() {
  if ("Notification" in window) return Notification.permission;
}

export function wantsPushes() {
  return Boolean(recall(WANTED)) && !obstacle() && permission() === "granted";
}

/** @param {RoomClient} client */
export function showPushes(client) {
  const [why, title] = [obstacle(), say("page.push.label")];
  const line = (/** @type {string} */ key) => html("p", {}, say(`page.push.${key}`));
  if (why) return void dialog(title, line(`why_not.${why}`), line("instead"));
  const isOn = wantsPushes();
  const label = say(isOn ? "page.push.turn_off" : "page.push.turn_on");
  const run = () => (isOn ? stopPushes() : askForPushes(client));
  dialog(title, line("about"), button(closing({ icon: "bell", label, run, style: "primary" })));
}

/** @param {RoomClient} client */
export async function askForPushes(client) {
  // Safari asks only while the tap is fresh, so this comes before any call.
  if ((await Notification.requestPermission()) !== "granted")
    throw new Refusal("push_denied", say("page.push.why_not.denied"));
  const subscription = await subscribed();
  await client.call("ask_for_pushes", { subscription });
  remember(WANTED, true);
  await tellEveryGame(subscription);
  notify(say("page.push.is_on"));
}

/**
 * Tells the server that the room is on screen, so that it pushes only what comes after.
 * @param {RoomClient} client
 */
export async function markSeen(client) {
  if (!wantsPushes()) return;
  for (const shown of await (await worker()).getNotifications({ tag: client.id })) shown.close();
  await client.call("ask_for_pushes", { subscription: await subscribed() });
}

async function stopPushes() {
  remember(WANTED, false);
  await (await (await worker()).pushManager.getSubscription())?.unsubscribe();
  await tellEveryGame(null);
  notify(say("page.push.is_off"));
}

/** @param {BodyOf<"ask_for_pushes">["subscription"]} subscription */
async function tellEveryGame(subscription) {
  for (const { room, backend, hasEnded, tokens } of keptGames()) {
    if (backend !== "server" || hasEnded || !tokens.length) continue;
    const options = { room, token: tokens[0], outlivesScreen: true };
    await callTheServer("ask_for_pushes", { subscription }, options).catch(ignoring());
  }
}

async function subscribed() {
  const applicationServerKey = await callTheServer("get_the_push_key");
  try {
    const { pushManager } = await worker();
    // One that was made for a server with another key is of no use, and is in the way.
    if (recall("push-key") !== applicationServerKey)
      await (await pushManager.getSubscription())?.unsubscribe();
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    remember("push-key", applicationServerKey);
    const { p256dh, auth } = made.toJSON().keys ?? {};
    return { endpoint: made.endpoint, p256dh, auth };
  } catch {
    throw new Refusal("push_failed", say("page.push.why_not.failed"));
  }
}

async function worker() {
  const workers = navigator.serviceWorker;
  const kept = await workers.getRegistration(SCOPE);
  const registration = kept?.scope.endsWith(SCOPE) ? kept : await workers.register(WORKER);
  const starting = registration.installing ?? registration.waiting;
  while (!registration.active && starting && starting.state !== "redundant")
    await new Promise((wake) => starting.addEventListener("statechange", wake, { once: true }));
  return registration;
}
