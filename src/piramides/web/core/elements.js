// Building elements. Text only ever goes in as text nodes, so a name cannot become markup.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * @template T
 * @param {(T | Nothing)[]} items
 */
export function present(items) {
  return /** @type {T[]} */ (items.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}
