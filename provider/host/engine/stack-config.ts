let config: { get(key: string): string | undefined } | undefined;

export function setStackConfig(received: typeof config): void {
  config = received;
}

/** A value of the stack's config. Engines before 3.139 pass none to dynamic providers. */
export function stackConfig(key: string): string | undefined {
  return config?.get(key);
}
