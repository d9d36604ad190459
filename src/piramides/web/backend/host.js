// Which host the page talks to. In the offline edition, this file exports `browser/host.js`.

export * from "./server/host.js";
