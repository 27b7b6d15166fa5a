/** Guards a use of something that Pulumi does not document. Going on without it could delete what is declared. */
export function required<Value>(value: Value | undefined, what: string): Value {
  if (value !== undefined) return value;
  throw new Error(
    `pulumi-aws-orderly needs ${what}, which this version of Pulumi does not have. Upgrade pulumi-aws-orderly, or ` +
      `go back to the versions of the Pulumi CLI and @pulumi/pulumi that last worked.`,
  );
}
