// Shows each push from the server, and opens its game when it is tapped.

const pushWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGE = new URL("../../", pushWorker.registration.scope).href;

pushWorker.addEventListener("push", (event) => event.waitUntil(show(event.data?.json())));
pushWorker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openRoom(`${PAGE}#/room/${event.notification.tag}`));
});

/**
 * Every push shows something, or Apple would end the subscription.
 * @param {{room: string, kind: string, title: string, body: string}} message
 */
async function show({ room, kind, title, body }) {
  const { registration } = pushWorker;
  const options = { body, tag: room, data: kind, renotify: true, icon: `${PAGE}web/icon.svg` };
  await registration.showNotification(title, options);
  const turns = (await registration.getNotifications()).filter(({ data }) => data !== "end");
  if ("setAppBadge" in navigator) await navigator.setAppBadge(turns.length);
}

/** @param {string} address */
async function openRoom(address) {
  const tabs = await pushWorker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find(({ url }) => url === address)?.focus() ??
    pushWorker.clients.openWindow(address));
}
