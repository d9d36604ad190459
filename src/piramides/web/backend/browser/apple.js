// Starting Pyodide safely on Apple's engine.
//
// Pyodide calls C functions through a small module that uses wasm-gc, and falls back on JavaScript
// if that does not compile. On iOS 18 it compiles and then crashes the tab (WebKit bug 293113). An
// iPad calls itself a Mac, and a worker cannot tell them apart, so all of WebKit takes the fallback.

const TRAMPOLINE = "trampoline_call";

/**
 * Runs Pyodide's start. On Apple's engine, that module fails to compile meanwhile.
 * @template T
 * @param {() => Promise<T>} start
 */
export async function withSafeCalls(start) {
  const { userAgent } = navigator;
  if (!userAgent.includes("AppleWebKit") || /Chrom(e|ium)\//.test(userAgent)) return start();
  const { Module } = WebAssembly;
  WebAssembly.Module = new Proxy(Module, {
    construct(_, [bytes]) {
      if (new TextDecoder().decode(bytes).includes(TRAMPOLINE))
        throw new WebAssembly.CompileError();
      return new Module(bytes);
    },
  });
  return start().finally(() => (WebAssembly.Module = Module));
}
