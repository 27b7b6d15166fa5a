import { createPaginator } from "@smithy/core";
import type { PaginationConfiguration } from "@smithy/types";

/** A paginator for a call that pages by `NextToken`, where the SDK ships none. */
export function paginator<Input extends object, Output extends object>(Client: unknown, Command: unknown) {
  return createPaginator<PaginationConfiguration, Input, Output>(Client, Command, "NextToken", "NextToken");
}
