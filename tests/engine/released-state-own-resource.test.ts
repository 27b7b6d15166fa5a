// A resource written from a released manual keeps working, on the model engine. `npm run typecheck` compiles it.
import { Simulator } from "../simulator";
import { ModelStack, type Program } from "../support/model-engine";
import { fileOf } from "./released-state/release";

const ROUTER = "https://router.example";
const JOB_MS = 20_000;

/** The manual's service. It takes one change at a time, and applies it in the background. */
class Router {
  readonly routes = new Map<string, string>();
  refusals = 0;
  private readonly jobs: { endsAt: number; apply(): unknown }[] = [];

  get = async (url: string) => (this.routes.has(url) ? { target: this.routes.get(url) } : undefined);
  put = async (url: string, target: string) =>
    this.start(() => {
      if (target === "nowhere") throw new Error("No such target.");
      this.routes.set(url, target);
    });
  remove = async (url: string) => this.start(() => this.routes.delete(url));

  async job(id: string) {
    const { endsAt, apply } = this.jobs[Number(id)];
    if (Date.now() < endsAt) return { state: "running", message: "Applying" };
    try {
      apply();
      return { state: "done", message: "" };
    } catch (error: any) {
      return { state: "failed", message: error.message };
    }
  }

  private start(apply: () => unknown): string {
    if (this.jobs.some(({ endsAt }) => Date.now() < endsAt)) {
      this.refusals++;
      throw Object.assign(new Error("Busy"), { name: "Busy" });
    }
    return String(this.jobs.push({ endsAt: Date.now() + JOB_MS, apply }) - 1);
  }
}

const routes =
  (declared: Record<string, object>, options?: object): Program =>
  ({ require }) => {
    const { Route } = require(fileOf("format-1", "route.ts"));
    for (const [label, args] of Object.entries(declared)) new Route(label, { router: ROUTER, ...args }, options);
  };

let router: Router;
let stack: ModelStack;
const targets = () => [...router.routes.values()].sort();

beforeEach(() => {
  router = globalThis["service"] = new Router();
  stack = new ModelStack(new Simulator());
});
afterAll(() => delete globalThis["service"]);

test("routes are created in turn, mended after drift, edited and deleted", async () => {
  const created = await stack.up(routes({ a: { target: "1" }, b: { target: "2" }, c: { name: "c", target: "3" } }));
  expect([targets(), router.refusals]).toEqual([["1", "2", "3"], 0]);
  expect(created.statuses("a").join()).toContain("Applying");
  expect(stack.state().a.outputs.url).toMatch(/^https:\/\/router\.example\/routes\/a-\w+$/);
  expect((await stack.up()).changes).toEqual({});

  router.routes.set(`${ROUTER}/routes/c`, "drifted");
  await stack.refresh();
  const { changes } = await stack.up(routes({ a: { target: "4" }, c: { name: "c", target: "3" } }));
  expect([changes, targets()]).toEqual([{ a: "update", b: "delete", c: "update" }, ["3", "4"]]);
  await stack.destroy();
  expect(targets()).toEqual([]);
});

test("a failed create stays in state, and the next run finishes it", async () => {
  expect((await stack.fails.up(routes({ a: { target: "nowhere" } }))).errors()).toContain("No such target.");
  expect((await stack.up(routes({ a: { target: "1" } }))).changes).toEqual({ a: "update" });
  expect(targets()).toEqual(["1"]);
});

test("a rerun of a killed create gets the same generated name", async () => {
  const run = stack.start("up", routes({ a: { target: "1" } }));
  await run.until((soFar) => soFar.statuses("a").join().includes("Applying"));
  await run.kill();
  jest.advanceTimersByTime(JOB_MS);
  await router.job("0");
  await stack.up();
  expect([...router.routes.keys()]).toEqual([stack.state().a.id]);
});

test("--replace leaves one route", async () => {
  await stack.up(routes({ a: { target: "1" } }));
  await stack.up({ replace: ["a"] });
  expect([...router.routes.keys()]).toEqual([stack.state().a.id]);
});

test("a taken name is refused, and a route that another resource still declares is kept", async () => {
  await stack.up(routes({ a: { name: "shared", target: "1" } }));
  const renamed = routes({ b: { name: "shared", target: "2" } });
  const { output } = await stack.fails.up(renamed, { continueOnError: true });
  expect(output).toContain("That name is taken.");
  expect(output).toContain('"b" still declares it');
  expect(targets()).toEqual(["1"]);
});
