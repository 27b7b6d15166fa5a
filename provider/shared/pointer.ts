// The `__provider` property: a pointer to installed code where Pulumi would store serialized code.

/** Where the provider process finds a resource's lifecycle. Both parts are stored in state, so keep them stable. */
export interface LifecycleLocation {
  /** A package entry such as `"my-library/lifecycles"`, or a path from the Pulumi program's folder. */
  module: string;
  /** The export that holds the result of `defineLifecycle`. */
  export: string;
}

/**
 * Terse, because state holds it twice for each resource. The program's folder finds direct dependencies, and the
 * host's own finds transitive ones under pnpm.
 */
export function pointerTo(location: LifecycleLocation): string {
  return (
    `let m=${JSON.stringify(location.module)},r=require('module').createRequire(process.cwd()+'/');` +
    `try{m=r.resolve(m,{paths:['.',module.parent.path]})}` +
    `catch{throw Error('Cannot find '+m+'. Install it again until its resources are deleted.')}` +
    `exports.handler=()=>r(m)[${JSON.stringify(location.export)}]`
  );
}

const LOCATION = /^\w+ m=("(?:[^"\\]|\\.)*").*r\(m\)\[("(?:[^"\\]|\\.)*")\]/;

/** Whether two pointers name one entry, whichever releases wrote the code around the names. */
export function pointAlike(a: unknown, b: unknown): boolean {
  const named = (pointer: unknown) => LOCATION.exec(String(pointer))?.slice(1).join() ?? pointer;
  return a === b || named(a) === named(b);
}
