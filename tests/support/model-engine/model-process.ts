import { NodeHttpHandler } from "@smithy/node-http-handler";
import { transformSync } from "@swc/core";
import { AsyncLocalStorage } from "node:async_hooks";
import { EventEmitter } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Simulator } from "../../simulator";
import { connectInProcess } from "../../simulator/in-process";
import { CHECKOUT } from "../sandbox";

const ENTRIES = {
  "pulumi-aws-orderly": "index.ts",
  "pulumi-aws-orderly/host": "host.ts",
  "pulumi-aws-orderly/provider": "provider/index.ts",
  "pulumi-aws-orderly/provider/aws": "provider/aws.ts",
  "pulumi-aws-orderly/provider/program": "provider/program/index.ts",
};
const SCOPE = "exports, require, module, __filename, __dirname, process, console, setTimeout, clearTimeout";

export const ENGINE_ADDRESS = "127.0.0.1:1";
export const never = () => new Promise<never>(() => {});

/** Input schemas hold no state and are slow to build, so processes share them. */
const STATELESS =
  /resources\/.*\/(schemas?|fields)\.ts$|provider\/host\/(engine\/blanks|schedule\/preferences|schedule\/duration|aws\/settings)\.ts$/;
const shared = new Map<string, { exports: any }>();

const current = new AsyncLocalStorage<ModelProcess>();
const compiled = new Map<string, (...scope: unknown[]) => void>();
const resolved = new Map<string, string>();

function compile(source: string, filename: string) {
  if (!compiled.has(source)) {
    // `Function` is the test's own, so the product's objects and errors belong to the same realm as the test's.
    compiled.set(source, new Function(SCOPE, `${source}\n//# sourceURL=${filename}`) as () => void);
  }
  return compiled.get(source)!;
}

function compileFile(file: string) {
  if (!compiled.has(file)) {
    const { code } = transformSync(fs.readFileSync(file, "utf8"), {
      filename: file,
      swcrc: false,
      jsc: { target: "esnext", parser: { syntax: "typescript" } },
      module: { type: "commonjs" },
    });
    compiled.set(file, compile(code, file));
  }
  return compiled.get(file)!;
}

/** The source file that a request names, or `undefined` for a library. */
function sourceFile(request: string, folder: string): string | undefined {
  if (request in ENTRIES) return path.join(CHECKOUT, ENTRIES[request]);
  if (!request.startsWith(".") && !path.isAbsolute(request)) return undefined;
  return resolved.getOrInsertComputed(`${folder} ${request}`, () => {
    const base = path.resolve(folder, request);
    const file = [".ts", ".js", "/index.ts", ""].map((ending) => base + ending).find(fs.existsSync);
    if (!file) throw new Error(`Cannot find module ${base}`);
    return file;
  });
}

export interface Surroundings {
  simulator: Simulator;
  env: Record<string, string | undefined>;
  tmpdir: string;
  /** Stands for a gRPC client of the engine. */
  engine: object;
  print(text: string): void;
}

/** What a Node process gives the product: its own copy of every module, its environment and timers, and an end. */
export class ModelProcess {
  alive = true;
  readonly env: Surroundings["env"];
  readonly handle: NodeHttpHandler["handle"];
  private readonly modules = new Map<string, { exports: any }>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private readonly Server = class {
    _retrieveHandler(_path: string) {}
  };
  private readonly libraries: Record<string, unknown>;
  private readonly globals: unknown[];

  constructor({ simulator, env, tmpdir, engine, print }: Surroundings) {
    this.env = { ...env };
    const disconnect = connectInProcess(simulator);
    this.handle = NodeHttpHandler.prototype.handle;
    disconnect();
    routeLibraries();

    const createRequire = (from: string) => this.requireFrom(path.dirname(from + "_"));
    this.libraries = {
      os: { ...os, tmpdir: () => tmpdir },
      // Promises can still resolve in a process that has ended, but it must write nothing.
      fs: {
        ...fs,
        appendFileSync: (...args: Parameters<typeof fs.appendFileSync>) => this.alive && fs.appendFileSync(...args),
      },
      module: { createRequire },
      http2: { connect: () => Object.assign(new EventEmitter(), { unref() {} }) },
      "@grpc/grpc-js": { credentials: { createInsecure() {} }, Server: this.Server },
      "./proto/engine_grpc_pb": { EngineClient: new Proxy(class {}, { construct: () => engine }) },
      "./proto/engine_pb": require("@pulumi/pulumi/proto/engine_pb"),
    };
    const write = (...parts: unknown[]) => print(parts.join(" "));
    this.globals = [
      Object.create(process, {
        argv: { value: ["node", "plugin", ENGINE_ADDRESS] },
        ppid: { value: process.ppid },
        cwd: { value: () => CHECKOUT },
      }),
      { ...console, error: write, warn: write },
      (callback: (...args: unknown[]) => void, ms: number, ...args: unknown[]) => {
        if (!this.alive) return undefined;
        const timer = setTimeout(() => {
          this.timers.delete(timer);
          this.inside(() => callback(...args));
        }, ms);
        this.timers.add(timer);
        return timer;
      },
      (timer: NodeJS.Timeout) => this.timers.delete(timer) && clearTimeout(timer),
    ];
  }

  /** Runs code as this process, so that the libraries it calls see its environment and its simulator. */
  inside<T>(body: () => T): T {
    return current.run(this, body);
  }

  /** A gRPC call arrives. */
  receive(path: string): void {
    if (this.alive) this.inside(() => new this.Server()._retrieveHandler(path));
  }

  requireFrom(folder: string): any {
    const load = (request: string) => {
      const standIn = this.libraries[request.replace(/^node:/, "")];
      if (standIn) return standIn;
      const file = sourceFile(request, folder);
      if (!file) return library(request);
      const modules = STATELESS.test(file) ? shared : this.modules;
      if (!modules.has(file)) this.execute(compileFile(file), file, modules);
      return modules.get(file)!.exports;
    };
    return Object.assign(load, { resolve: (request) => sourceFile(request, folder) ?? require.resolve(request) });
  }

  /** Loads a module from its text, as the dynamic host does with `__provider`. */
  evaluate(source: string): any {
    const file = path.join(CHECKOUT, "__provider.js");
    return this.execute(compile(source, file), file);
  }

  end(): void {
    this.alive = false;
    for (const timer of this.timers) clearTimeout(timer);
  }

  private execute(body: (...scope: unknown[]) => void, file: string, modules = this.modules): any {
    const module = { exports: {}, parent: { filename: __filename } };
    modules.set(file, module);
    const folder = path.dirname(file);
    body(module.exports, this.requireFrom(folder), module, file, folder, ...this.globals);
    return module.exports;
  }
}

const libraries = new Map<string, unknown>();

function library(name: string): unknown {
  if (!libraries.has(name)) libraries.set(name, require(name));
  return libraries.get(name);
}

let routedHandle: unknown;
let routedEnv: unknown;

/** Libraries are shared by all processes, so what they reach for is looked up by who is calling. */
function routeLibraries(): void {
  if (process.env !== routedEnv) {
    const real = process.env;
    const env = () => current.getStore()?.env ?? real;
    const traps = ["get", "has", "ownKeys", "getOwnPropertyDescriptor", "deleteProperty"].map((trap) => [
      trap,
      (_: object, key: string) => Reflect[trap](env(), key),
    ]);
    const set = (_: object, key: string, value: unknown) => Reflect.set(env(), key, value);
    routedEnv = process.env = new Proxy({}, { ...Object.fromEntries(traps), set });
  }
  const outside = NodeHttpHandler.prototype.handle;
  if (outside === routedHandle) return;
  routedHandle = NodeHttpHandler.prototype.handle = async function (this: NodeHttpHandler, ...args) {
    const caller = current.getStore();
    if (!caller) return outside.apply(this, args);
    await (this as any).configProvider;
    if (!caller.alive) return never();
    return caller.handle.apply(this, args).finally(() => caller.alive || never());
  };
}
