// Drawing a view. A view is a function at the top of its module, so all that it can read is the
// data that it is handed. It is drawn again exactly when that data, or the language, has changed.

import { present } from "./elements.js";

/** @type {WeakMap<Element, {signature: string, handlers: Function[]}>} */
const drawn = new WeakMap();

/**
 * Fills a container with a view. Data is compared as JSON, since a needless rebuild interrupts a
 * tap and makes a screen reader repeat itself. It may also hold elements, which must always be the
 * same ones, and event handlers, of which the latest are called.
 * @template Data
 * @param {Element} container
 * @param {(data: Data) => Child | Child[]} view
 * @param {Data | Nothing} data With none, the container is left empty.
 */
export function render(container, view, data) {
  const now = { signature: "", handlers: /** @type {Function[]} */ ([]) };
  const handed = withHandlersIn(now, data);
  const marked = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "function" ? "()" : value;
  now.signature = JSON.stringify([document.documentElement.lang, view.name, handed], marked);
  const before = drawn.get(container);
  if (before?.signature === now.signature) return void (before.handlers = now.handlers);
  drawn.set(container, now);
  replaceKeepingPlace(container, () => present([handed && view(handed)].flat()));
}

/**
 * Copies data, with each function replaced by one that calls whichever is in its place by then.
 * @param {{handlers: Function[]}} holder
 * @param {any} data
 * @returns {any}
 */
function withHandlersIn(holder, data) {
  if (typeof data === "function") {
    const place = holder.handlers.push(data) - 1;
    return (/** @type {unknown[]} */ ...values) => holder.handlers[place](...values);
  }
  if (Array.isArray(data)) return data.map((item) => withHandlersIn(holder, item));
  if (data?.constructor !== Object) return data;
  const fields = Object.entries(data).map(([name, value]) => [name, withHandlersIn(holder, value)]);
  return Object.fromEntries(fields);
}

/**
 * The focus, and each open section, pass to the new element with the same `data-key`.
 * @param {Element} container
 * @param {() => (Node | string)[]} build It may take elements out of the container.
 */
function replaceKeepingPlace(container, build) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...container.querySelectorAll("details[open]")];
  container.replaceChildren(...build());
  const twinOf = (/** @type {Element | null} */ old) => {
    const key = old?.getAttribute("data-key");
    return key ? container.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  };
  for (const section of opened) twinOf(section)?.setAttribute("open", "");
  const twin = twinOf(focused);
  if (twin instanceof HTMLElement) twin.focus();
}
