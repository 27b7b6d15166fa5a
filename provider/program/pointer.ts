/** Where the provider process finds a resource's lifecycle. Both parts are stored in state, so keep them stable. */
export interface LifecycleLocation {
  /** A package entry such as `"my-library/lifecycles"`, or a path from the Pulumi program's folder. */
  module: string;
  /** The export that holds the result of `defineLifecycle`. */
  export: string;
}

/**
 * The `__provider` property: a pointer to installed code where Pulumi would store serialized code.
 * The program's folder finds direct dependencies; the host's own `require` finds transitive ones under pnpm.
 * This text is part of the stored format.
 */
export function pointerTo(location: LifecycleLocation): string {
  return (
    `const m=${JSON.stringify(location.module)},c=require("module").createRequire;` +
    `exports.handler=()=>{for(const r of[c(process.cwd()+"/"),c(module.parent.filename)]){` +
    `try{r.resolve(m)}catch{continue}return r(m)[${JSON.stringify(location.export)}]}` +
    `throw Error("Cannot find "+m+", which manages resources in this stack. ` +
    `Install it again, and uninstall it only after they are deleted.")}`
  );
}
