/** The site's version, the folder of its page, and each file's hash. */
declare const BUILD: { version: string; app: string; files: Record<string, string> };
